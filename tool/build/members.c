// The rules' two structs, from a module's debugging information: the members of a position, so that
// a play can show what each move changes, and where each struct has padding.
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

// Where a member lies in its struct.
struct place {
    Dwarf_Die type;
    Dwarf_Word first, bits;
};

// False if the entry is no data of the struct's.
static bool place_of(Dwarf_Die *member, struct place *place) {
    bool is_data = dwarf_tag(member) == DW_TAG_member || dwarf_tag(member) == DW_TAG_inheritance;
    if (!is_data || dwarf_hasattr(member, DW_AT_declaration) || !type_of(member, &place->type))
        return false;
    place->bits = dwarf_hasattr(member, DW_AT_bit_size) ? number_of(member, DW_AT_bit_size)
                                                        : bits_of(&place->type);
    place->first = 8 * number_of(member, DW_AT_data_member_location) +
                   number_of(member, DW_AT_data_bit_offset);
    // Before DWARF 5, a bit-field is placed from the top of its type.
    if (dwarf_hasattr(member, DW_AT_bit_offset))
        place->first += bits_of(&place->type) - number_of(member, DW_AT_bit_offset) - place->bits;
    return true;
}

static bool has_members(Dwarf_Die *type) {
    int tag = dwarf_tag(type);
    return (tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type) &&
           !dwarf_hasattr(type, DW_AT_declaration);
}

static void list_member(GString *list, Dwarf_Die *member, const char *owner, Dwarf_Word first) {
    struct place place;
    const char *own = dwarf_diename(member);
    if (place_of(member, &place))
        list_value(list, &place.type, joined(owner, own && *owner ? "." : "", own),
                   first + place.first, place.bits);
}

static void list_value(GString *list, Dwarf_Die *type, const char *name, Dwarf_Word first,
                       Dwarf_Word bits) {
    Dwarf_Die child;
    Dwarf_Die element;
    int tag = dwarf_tag(type);
    bool is_enum = tag == DW_TAG_enumeration_type && type_of(type, &element);
    Dwarf_Word encoding = number_of(is_enum ? &element : type, DW_AT_encoding);
    bool has_child = dwarf_child(type, &child) == 0;
    if (tag == DW_TAG_array_type && has_child && type_of(type, &element))
        list_array(list, &element, child, name, first, bits);
    else if (has_members(type))
        for (; has_child; has_child = dwarf_siblingof(&child, &child) == 0)
            list_member(list, &child, name, first);
    else if (bits > 0)
        g_string_append_printf(list, "%lu %lu %c %s\n", first, bits,
                               bits > 64 || encoding == DW_ATE_float                         ? 't'
                               : encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? 'i'
                                                                                             : 'u',
                               name);
}

// Sets each bit of the mask that a value of this type has, and leaves those of its padding.
static void mark_value(unsigned char *mask, Dwarf_Die *type, Dwarf_Word first, Dwarf_Word bits) {
    Dwarf_Die inner;
    struct place place;
    if (dwarf_tag(type) == DW_TAG_array_type && type_of(type, &inner) && has_members(&inner)) {
        for (Dwarf_Word step = bits_of(&inner), at = 0; step && at < bits; at += step)
            mark_value(mask, &inner, first + at, step);
    } else if (has_members(type)) {
        for (int end = dwarf_child(type, &inner); !end; end = dwarf_siblingof(&inner, &inner))
            if (place_of(&inner, &place))
                mark_value(mask, &place.type, first + place.first, place.bits);
    } else if ((first | bits) % 8 == 0) {
        memset(mask + first / 8, UCHAR_MAX, bits / 8);
    } else {
        for (Dwarf_Word bit = first; bit < first + bits; bit++)
            mask[bit / 8] |= (unsigned char)(1U << bit % 8);
    }
}

static bool find_struct(Dwarf *dwarf, const char *name, Dwarf_Die *entry) {
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf && !dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL);)
        for (int end = dwarf_child(&unit, entry); !end; end = dwarf_siblingof(entry, entry))
            if (has_members(entry) && g_strcmp0(dwarf_diename(entry), name) == 0)
                return true;
    return false;
}

static void write_padding(Dwarf *dwarf, const char *name, const char *path) {
    Dwarf_Die entry;
    size_t size = find_struct(dwarf, name, &entry) ? bits_of(&entry) / 8 : 0;
    if (size == 0 || size > BOARD_BYTES_MAX)
        return;
    g_autofree unsigned char *mask = g_malloc0(size);
    mark_value(mask, &entry, 0, 8 * size);
    size_t whole = 0;
    while (whole < size && mask[whole] == UCHAR_MAX)
        whole++;
    if (whole < size)
        g_file_set_contents_full(path, (const char *)mask, (gssize)size, 0, 0666, NULL);
}

void describe_structs(const char *module) {
    int file = open(module, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = dwarf_begin(file, DWARF_C_READ);
    g_autoptr(GString) list = g_string_new("");
    Dwarf_Die position;
    if (find_struct(dwarf, "ts_position", &position))
        list_value(list, &position, "", 0, bits_of(&position));
    try_write_file(joined(module, MEMBERS_SUFFIX), list->str, list->len, WRITE_DISPOSABLE);
    write_padding(dwarf, "ts_position", joined(module, POSITION_MASK_SUFFIX));
    write_padding(dwarf, "ts_puzzle", joined(module, BOARD_MASK_SUFFIX));
    dwarf_end(dwarf);
    close_file(&file);
}
