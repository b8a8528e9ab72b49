#include "runtime/binary_file.hpp"

#include <fstream>

#include "core/file_size.hpp"

namespace migoi::runtime {
namespace {

/// Remembers whether anything that was asked for lay past the end.
class Binary {
public:
    Binary(const std::filesystem::path& path, std::uint64_t size) : file_(path, std::ios::binary), size_(size) {}

    [[nodiscard]] bool is_open() const { return file_.is_open(); }
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

    bool holds(std::uint64_t at, std::uint64_t size) {
        is_cut_short_ = is_cut_short_ || at > size_ || size > size_ - at;
        return !is_cut_short_;
    }

    /// Little-endian. 0 once the file is known to be cut short.
    std::uint64_t number(std::uint64_t at, std::size_t size) {
        std::uint64_t number = 0;
        if (!holds(at, size)) return number;
        file_.seekg(static_cast<std::streamoff>(at));
        for (std::size_t i = 0; i < size; ++i) number |= std::uint64_t{static_cast<std::uint8_t>(file_.get())} << 8 * i;
        return number;
    }

private:
    std::ifstream file_;
    std::uint64_t size_;
    bool is_cut_short_ = false;
};

// The offsets are those of `Elf64_Ehdr`, `Elf64_Phdr` and `Elf64_Shdr`.
bool is_whole_elf(Binary& file) {
    const std::uint64_t segments = file.number(32, 8);
    const std::uint64_t segment_size = file.number(54, 2);
    for (std::uint64_t i = 0, count = file.number(56, 2); i < count; ++i) {
        const std::uint64_t segment = segments + i * segment_size;
        file.holds(file.number(segment + 8, 8), file.number(segment + 32, 8));
    }
    const std::uint64_t sections = file.number(40, 8);
    const std::uint64_t section_size = file.number(58, 2);
    std::uint64_t count = file.number(60, 2);
    if (count == 0 && sections != 0) count = file.number(sections + 32, 8);  // There are too many for the header.
    if (count < 2 || !file.holds(sections, count * section_size)) return !file.is_cut_short();
    // The table of sections comes last. Without a type, its last entry has only been reserved.
    return file.number(sections + (count - 1) * section_size + 4, 4) != 0;
}

// The offsets are those of `IMAGE_DOS_HEADER`, `IMAGE_NT_HEADERS` and `IMAGE_SECTION_HEADER`.
bool is_whole_dll(Binary& file) {
    const std::uint64_t header = file.number(60, 4);
    const std::uint64_t sections = header + 24 + file.number(header + 20, 2);
    for (std::uint64_t i = 0, count = file.number(header + 6, 2); i < count; ++i)
        file.holds(file.number(sections + i * 40 + 20, 4), file.number(sections + i * 40 + 16, 4));
    return !file.is_cut_short();
}

}  // namespace

Wholeness wholeness_of(const std::filesystem::path& binary) {
    constexpr std::uint64_t elf64_little_endian = 0x0102'464c'457f;
    constexpr std::uint16_t dos_magic = 0x5a4d;
    std::error_code error;
    const std::uint64_t size = core::size_of_file(binary, error);
    if (error) return Wholeness::unknown;
    Binary file(binary, size);
    if (!file.is_open()) return Wholeness::unknown;
    const std::uint64_t magic = file.number(0, 6);
    if (magic == elf64_little_endian) return is_whole_elf(file) ? Wholeness::whole : Wholeness::cut_short;
    if (static_cast<std::uint16_t>(magic) == dos_magic)
        return is_whole_dll(file) ? Wholeness::whole : Wholeness::cut_short;
    return magic == 0 ? Wholeness::cut_short : Wholeness::unknown;
}

}  // namespace migoi::runtime
