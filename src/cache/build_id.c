/* Reads the build ID from the ELF notes in memory, which stay true when the file is replaced. */
#include "cache/build_id.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const char landmark = 0;

static size_t padded(size_t size) { return (size + 3) & ~(size_t)3; }

static void read_notes(const char *at, const char *end, build_id *id) {
    while (at + sizeof(ElfW(Nhdr)) <= end) {
        const ElfW(Nhdr) *note = (const void *)at;
        const char *name = (const char *)(note + 1), *value = name + padded(note->n_namesz);
        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 && strcmp(name, "GNU") == 0)
            *id = (build_id){value, note->n_descsz};
        at = value + padded(note->n_descsz);
    }
}

static int visit_object(struct dl_phdr_info *object, size_t size, void *id) {
    (void)size;
    const ElfW(Phdr) *first = object->dlpi_phdr, *end = first + object->dlpi_phnum;
    bool is_ours = false;
    for (const ElfW(Phdr) *p = first; p < end; p++)
        is_ours |= p->p_type == PT_LOAD && (uintptr_t)&landmark - object->dlpi_addr - p->p_vaddr < p->p_memsz;
    for (const ElfW(Phdr) *p = first; is_ours && p < end; p++) {
        const char *start = (const char *)(object->dlpi_addr + p->p_vaddr); // NOLINT(performance-no-int-to-ptr)
        if (p->p_type == PT_NOTE) read_notes(start, start + p->p_memsz, id);
    }
    return is_ours;
}

build_id build_id_find(void) {
    build_id id = {0};
    dl_iterate_phdr(visit_object, &id);
    return id;
}
