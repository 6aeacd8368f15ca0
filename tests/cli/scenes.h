/* Scenes whose pictures are known, and that compile quickly; and scripts that draw and read them. */
#ifndef CLI_SCENES_H
#define CLI_SCENES_H

#define RENDER "zeroset render --device cpu "

#define SHADER(color) "void mainImage(out vec4 c, in vec2 p) { c = " color "; }\n"

/* Red is the column, green the row from the bottom, and blue the frame: each in levels of 255, and wrapping. */
#define COUNTING SHADER("vec4(mod(vec3(floor(p), iFrame), 256.0) / 255.0, 1)")

/* No two pixels or frames are alike. */
#define RIPPLES "uniform float k = 1.0;\n" SHADER("vec4(0.5 + 0.5 * sin(k * vec3(0.1, 0.2, 0.3) * p.xyx + iTime), 1)")

#define BALL "float scene(vec3 p) { return length(p) - 1.0; }\n"

/* A script that prints a pixel's channels, as ImageMagick reads them, in 8 bits. */
#define PIXEL(file, place, channels)                                                                                   \
    "convert " file " -crop 1x1+" place " -depth 8 " channels ":- | od -An -tu1 | xargs"

/* A script that fails unless ImageMagick reads the same pixels from two files. */
#define SAME_PIXELS(a, b) "cmp <(convert " a " -depth 16 rgba:-) <(convert " b " -depth 16 rgba:-) && test -s " a

#endif
