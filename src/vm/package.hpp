// A program's description and bytecode as a file. docs/modules.md gives the format.
#pragma once
#include "core/bytecode.hpp"
#include "core/result.hpp"

namespace migoi::vm {

inline constexpr std::uint32_t package_format_version = 1;

/// A number that bytecode embeds, such as where an array keeps its length.
struct LayoutFact {
    std::string name;
    std::uint32_t value = 0;

    void visit(auto& archive) { archive(name, value); }
};

/// What a package holds. Its instructions are numbered by its own table, and not as `core::Op` numbers them.
struct StoredPackage {
    std::vector<LayoutFact> layout;
    std::vector<std::string> instructions;
    core::Description description;
    core::Bytecode bytecode;

    void visit(auto& archive) { archive(layout, instructions, description, bytecode); }
};

struct Package {
    core::Description description;
    core::Bytecode bytecode;
};

StoredPackage to_stored(Package package);
/// Refuses a package that needs what this release lacks.
Result<Package> from_stored(StoredPackage stored);

Result<std::string> encode_package(const StoredPackage& stored);
/// Refuses bytes that were damaged after they were written. It does not verify the code: packages are trusted.
Result<StoredPackage> decode_package(std::string_view bytes);

}  // namespace migoi::vm
