#include "tool/build/elf.h"

#include <gelf.h>

// The file is mapped, so it need not stay open.
static Elf *open_elf(const char *path) {
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    close_file(&file);
    if (elf_kind(elf) != ELF_K_ELF)
        broken("%s: cannot read its machine code", path);
    return elf;
}

void list_symbols(const char *path, bool only_exported, GPtrArray *names) {
    Elf *elf = open_elf(path);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_DYNSYM && (only_exported || header.sh_type != SHT_SYMTAB)))
            continue;
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++)
            if (symbol.st_shndx != SHN_UNDEF)
                strings_add_each(names, elf_strptr(elf, header.sh_link, symbol.st_name));
    }
    elf_end(elf);
}

// A note holds the linker's own hash, which covers the debugging information and so the paths.
void hash_loaded_parts(const char *path, GChecksum *checksum) {
    Elf *elf = open_elf(path);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC) ||
            header.sh_type == SHT_NOTE)
            continue;
        const Elf_Data *data = elf_rawdata(section, NULL);
        g_checksum_update(checksum, (const guchar *)&header.sh_size, sizeof header.sh_size);
        if (data && data->d_buf)
            g_checksum_update(checksum, data->d_buf, (gssize)data->d_size);
    }
    elf_end(elf);
}
