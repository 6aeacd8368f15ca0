// Code that, written out plainly, would pass the limits of WGSL, of WebGL and of Mesa's software driver.
#define TEN(f, n) f(n) f(n + 1) f(n + 2) f(n + 3) f(n + 4) f(n + 5) f(n + 6) f(n + 7) f(n + 8) f(n + 9)
#define THIRTY(f, n) TEN(f, n) TEN(f, n + 10) TEN(f, n + 20)
#define NINETY(f, n) THIRTY(f, n) THIRTY(f, n + 30) THIRTY(f, n + 60)
#define ALL(f) NINETY(f, 0) NINETY(f, 90) NINETY(f, 180)

// 270 parameters and as many results, in a function too large to inline at each call.
void stir(inout float list[270]) {
#define STIR(n) list[n] = sqrt(list[n]) / (1.0 + list[(n + 1) % 270]);
    ALL(STIR)
}

void mainImage(out vec4 color, vec2 at) {
    float list[270];
#define FILL(n) list[n] = fract((at.x + float(n)) / 8.0);
#define ADD(n) color.r += list[n] / 400.0;
    ALL(FILL)
    stir(list), stir(list);
    ALL(ADD)

    // Ninety levels of `else`, with a loop in the last.
#define CASE(n) if (at.x < float(n)) color.g = sqrt(sqrt(sqrt(float(n) / (at.x + 9.0) - 0.05))); else
    NINETY(CASE, 0) while (at.x < 200.0) color.b = (at.x *= 2.0) / 400.0;
}
