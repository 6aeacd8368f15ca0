/* Shadertoy's JSON, in the API's form, as string literals. */
#ifndef SHADERTOY_EXPORT_H
#define SHADERTOY_EXPORT_H

#define EXPORT(passes) "{\"Shader\": {\"renderpass\": [" passes "]}}"
#define PASS(type, id, inputs, code)                                                                                   \
    "{\"type\": \"" type "\", \"outputs\": [{\"id\": " #id "}], \"inputs\": [" inputs "], \"code\": \"" code "\"}"
#define MAIN(body) "void mainImage(out vec4 c, vec2 p) { " body " }"
#define IMAGE(inputs, body) PASS("image", 37, inputs, MAIN(body))
#define INPUT(channel, type, id, src, filter)                                                                          \
    "{\"channel\": " #channel ", \"ctype\": \"" type "\", \"id\": " #id ", \"src\": \"" src "\","                      \
    " \"sampler\": {\"filter\": \"" filter "\", \"wrap\": \"clamp\", \"vflip\": \"true\"}}"
#define BUFFER(channel, id) INPUT(channel, "buffer", id, "", "linear")
#define AND ","

#endif
