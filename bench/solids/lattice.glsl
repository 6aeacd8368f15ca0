// A gyroid wall within a ball: much surface, and none of it flat.
float scene(vec3 p) { return max(abs(dot(sin(8.0 * p), cos(8.0 * p.yzx))) / 14.0 - 0.02, length(p) - 1.0); }
