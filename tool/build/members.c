// The members of struct ts_position, from a module's debugging information, so that a play can show
// what each move changes.
#include "fuzz/puzzles/rules/load.h"
#include "tool/build/variants.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

// Or 0 if it has no such attribute.
static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

// Without its typedefs and qualifiers.
static bool type_of(Dwarf_Die *entry, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr(entry, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static Dwarf_Word bits_of(Dwarf_Die *type) {
    Dwarf_Word size = 0;
    dwarf_aggregate_size(type, &size);
    return 8 * size;
}

static void list_value(GString *list, Dwarf_Die *type, const char *name, Dwarf_Word first,
                       Dwarf_Word bits);

// `range` is its first dimension, and the others follow that. The last one of characters is one
// value.
static void list_array(GString *list, Dwarf_Die *element, Dwarf_Die range, const char *name,
                       Dwarf_Word first, Dwarf_Word bits) {
    Dwarf_Word count = dwarf_hasattr(&range, DW_AT_count)
                           ? number_of(&range, DW_AT_count)
                           : number_of(&range, DW_AT_upper_bound) + 1;
    bool is_last = dwarf_siblingof(&range, &range) != 0;
    if (is_last && bits == 8 * count && dwarf_tag(element) == DW_TAG_base_type) {
        g_string_append_printf(list, "%lu %lu t %s\n", first, bits, name);
        return;
    }
    for (Dwarf_Word i = 0; i < count && count <= bits; i++) {
        const char *item = formatted("%s[%lu]", name, i);
        if (is_last)
            list_value(list, element, item, first + i * (bits / count), bits / count);
        else
            list_array(list, element, range, item, first + i * (bits / count), bits / count);
    }
}

static void list_member(GString *list, Dwarf_Die *member, const char *owner, Dwarf_Word first) {
    Dwarf_Die type;
    bool is_data = dwarf_tag(member) == DW_TAG_member || dwarf_tag(member) == DW_TAG_inheritance;
    if (!is_data || dwarf_hasattr(member, DW_AT_declaration) || !type_of(member, &type))
        return;
    const char *own = dwarf_diename(member);
    Dwarf_Word bits =
        dwarf_hasattr(member, DW_AT_bit_size) ? number_of(member, DW_AT_bit_size) : bits_of(&type);
    first += 8 * number_of(member, DW_AT_data_member_location) +
             number_of(member, DW_AT_data_bit_offset);
    // Before DWARF 5, a bit-field is placed from the top of its type.
    if (dwarf_hasattr(member, DW_AT_bit_offset))
        first += bits_of(&type) - number_of(member, DW_AT_bit_offset) - bits;
    list_value(list, &type, joined(owner, own && *owner ? "." : "", own), first, bits);
}

static void list_value(GString *list, Dwarf_Die *type, const char *name, Dwarf_Word first,
                       Dwarf_Word bits) {
    Dwarf_Die child;
    Dwarf_Die element;
    int tag = dwarf_tag(type);
    Dwarf_Word encoding = number_of(type, DW_AT_encoding);
    bool has_child = dwarf_child(type, &child) == 0;
    if (tag == DW_TAG_array_type && has_child && type_of(type, &element))
        list_array(list, &element, child, name, first, bits);
    else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type)
        for (; has_child; has_child = dwarf_siblingof(&child, &child) == 0)
            list_member(list, &child, name, first);
    else if (bits > 0)
        g_string_append_printf(list, "%lu %lu %c %s\n", first, bits,
                               bits > 64 || encoding == DW_ATE_float                         ? 't'
                               : encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? 'i'
                                                                                             : 'u',
                               name);
}

void list_members_of_position(const char *module) {
    int file = open(module, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = dwarf_begin(file, DWARF_C_READ);
    g_autoptr(GString) list = g_string_new("");
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL;
         dwarf && dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        Dwarf_Die entry;
        for (int end = dwarf_child(&unit, &entry); !end && list->len == 0;
             end = dwarf_siblingof(&entry, &entry))
            if (dwarf_tag(&entry) != DW_TAG_typedef &&
                g_strcmp0(dwarf_diename(&entry), "ts_position") == 0)
                list_value(list, &entry, "", 0, bits_of(&entry));
    }
    write_beside(module, MEMBERS_SUFFIX, list->str, WRITE_DISPOSABLE, NULL);
    dwarf_end(dwarf);
    close_file(&file);
}
