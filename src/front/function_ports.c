/* Names the IR parameters and results of a function. */
#include "front/spirv.h"
#include "front/unit.h"

static void list_floats(arena *a, const spirv_type *type, const char *name, uint32_t first, front_ports *ports) {
    if (type->kind == TYPE_SCALAR && type->scalar == IR_F32)
        PUSH(a, ports->floats, (front_port){name, "float", first, 1});
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_STRUCT) return;
    for (uint32_t i = 0; i < type->length; i++) {
        spirv_part part = spirv_part_of(type, i);
        const char *inner = type->members ? arena_printf(a, "%s.%s", name, original_names(a, type->member_names[i]))
                                          : arena_printf(a, "%s.%c", name, "xyzw"[i]);
        list_floats(a, part.type, inner, first + part.offset, ports);
    }
}

front_ports front_get_ports(arena *a, const front_unit *unit, const front_function *f) {
    const spirv_id *ids = unit->spirv->ids, *function = &ids[f->spirv_id];
    const passing_list *params = &unit->functions.items[f->definition].params;
    front_ports ports = {0};
    list_floats(a, function->type, "", 0, &ports);
    uint32_t inputs = 0, outputs = function->type->size;
    for (size_t i = 0; i < params->count; i++) {
        const spirv_id *param = &ids[spirv_param_id(function->def, i)];
        const spirv_type *type = spirv_value_type(param->type);
        const char *name = original_names(a, param->name);
        if (params->items[i] & PASS_IN) {
            PUSH(a, ports.inputs, (front_port){name, spirv_type_name(a, type), inputs, type->size});
            inputs += type->size;
        }
        if (params->items[i] & PASS_OUT) {
            list_floats(a, type, arena_printf(a, ".%s", name), outputs, &ports);
            outputs += type->size;
        }
    }
    return ports;
}
