/* Tables from CSV files. */
#include "evaluate.h"

#define OVER_ROWS(term)                                                                                                \
    SOURCE("#table t \"t.csv\"\nfloat scene(vec3 p) { float sum = 0.;"                                                 \
           "for (int i = 0; i < t.length(); i++) { t_row row = t[i]; sum += " term "; } return sum; }")

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char *const files[] = {
        "x,r\n1.5,2\n-3,0.25\n",
        "\xEF\xBB\xBFx,r\r\n1.5,2\r\n\r\n-3,2.5e-1",
        "x;r\r1,5;2\r−3;0,25\r;\r",
        "sep=;\n\"x\";\"r\";\n\"1.5\";\"2\";\n-3;.25;\n",
        "# from a survey\nx\tr\n1.5\t2\n-3\t+0.25\n",
        "  x    r\n 1.5   2\n-3  0.25\n",
        "note, r , x\n\"a, \"\"b\"\"\nc\", 2, 1.5\n, 0.25, -3\n",
        "My atoms, as measured\n\nx,y,r\n1.5,0,2\n-3,0,0.25\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_file("t.csv", files[i]);
        assert_near(evaluate(OVER_ROWS("row.x * row.r"), 0, 0, 0), 2.25);
    }
}

TEST(columns_get_names_that_glsl_accepts) {
    put_file("t.csv", "length,Mass (kg),2nd,,sample\n1,20,300,4000,50000\n");
    assert_near(evaluate(OVER_ROWS("row.length_ + row.Mass_kg + row.c2nd + row.c3 + row.sample"), 0, 0, 0), 54321);
    put_file("t.csv", "C,1\nH,2\n");
    assert_near(evaluate(OVER_ROWS("row.c1"), 0, 0, 0), 3);
}

TEST(text_becomes_named_constants) {
    put_file("t.csv", "element,x\nC,1\nH,20\nC,300\nNa,4000\n");
    assert_near(evaluate(OVER_ROWS("row.element == t_element_C ? row.x : 0."), 0, 0, 0), 301);
    assert_near(evaluate(OVER_ROWS("float(row.element)"), 0, 0, 0), 3);
    shell("{ echo label; seq -f 'k%%g' 300; echo k300; } > t.csv");
    assert_near(evaluate(OVER_ROWS("float(row.label == 299)"), 0, 0, 0), 2);
}

TEST(ten_thousand_rows_load) {
    shell("{ echo x,y,z,r; seq -f '%%g,0,0,1' 10000; } > t.csv");
    assert_near(evaluate(OVER_ROWS("row.r + step(9999.5, row.x)"), 0, 0, 0), 10001);
}

TEST(a_damaged_table_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {"name,x\na,1\nb,2\nTotal,3\n", "t.csv:4: error: this row is a total, not data"},
        {"x,r\n1,2\n3\n", "t.csv:3: error: this row has no number in the column 'r'\n    3"},
        {"x,r\n1,2\n3,N/A\n5,6\n", "t.csv:3: error: 'N/A' in the column 'r' is not a number"},
        {"x,r\n1,nan\n3,4\n", "t.csv:2: error: 'nan'"},
        {"x,r\n1,2\n3,4,5\n", "t.csv:3: error: this row has 3 cells, and the first has 2"},
        {"x,r\n1,\"2\n", "t.csv:2: error: this quotation mark is never closed"},
        {"x\tr\n1,200\t0.5\n3\t1\n", "t.csv:2: error: '1,200' in the column 'x' is not a number"},
        {"x,r\n1.5 nm,2\n3 nm,4\n", "that column of the table is empty, or has units"},
        {"x,r\n,2\n,4\n", "that column of the table is empty, or has units"},
        {"x,x\n1,2\n", "t.csv:1: error: two columns are named 'x'"},
        {"x,r\n", "a header but no rows"},
        {"\n", "the table is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_file("t.csv", cases[i][0]);
        assert_contains(refusal(OVER_ROWS("row.x")), cases[i][1]);
    }
    shell("seq -s, 257 > t.csv");
    assert_contains(refusal(OVER_ROWS("row.c0")), "t.csv:1: error: a table has at most 256 columns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_table_reads_the_same_however_it_was_saved),
        IN_FOLDER(columns_get_names_that_glsl_accepts),
        IN_FOLDER(text_becomes_named_constants),
        IN_FOLDER(ten_thousand_rows_load),
        IN_FOLDER(a_damaged_table_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
