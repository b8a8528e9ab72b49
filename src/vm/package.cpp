// Makes bytecode independent of the release that wrote it.
#include "vm/package.hpp"

#include <algorithm>

#include <migoi/detail/array.hpp>
#include <migoi/detail/waits.hpp>

#include "core/add_on.hpp"
#include "core/trim.hpp"
#include "vm/renumber.hpp"

namespace migoi::vm {
namespace {

using core::Op;

struct Fact {
    std::string_view name;
    std::size_t value;
    bool may_shrink = false;  ///< A header: what follows it lies where the package's description says.
};

std::vector<Fact> layout_facts() {
    using detail::Flow;
    const auto code_of = [](Flow flow) { return static_cast<std::uint32_t>(flow); };
    std::vector<Fact> facts{
        {"size of a pointer", sizeof(void*)},
        {"size of an entity", sizeof(Entity)},
        {"size of a string", sizeof(detail::String)},
        {"size of an array", sizeof(detail::RawArray)},
        {"size of a timer", sizeof(detail::Timer)},
        {"offset of an array's elements", offsetof(detail::RawArray, data)},
        {"offset of an array's length", offsetof(detail::RawArray, size)},
        {"offset of an instance's handle", offsetof(detail::Instance, migoi_handle)},
        {"offset of a frame's caller", offsetof(detail::Frame, migoi_caller)},
        {"size of an instance's header", sizeof(detail::Instance), true},
        {"size of a frame's header", sizeof(detail::Frame), true},
        {"size of a model frame's header", sizeof(detail::ModelFrame), true},
        {"code of the flow done", code_of(Flow::done)},
        {"code of the flow interrupted", code_of(Flow::interrupted)},
        {"code of the flow escaped", code_of(Flow::escaped)},
    };
    std::size_t property = 0;
#define MIGOI_ADD_FACT(name, Type, script_type) facts.push_back({"number of the property " #name, property++});
    MIGOI_BODY_PROPERTIES(MIGOI_ADD_FACT)
#undef MIGOI_ADD_FACT
    return facts;
}

Status check_layout(const std::vector<LayoutFact>& layout) {
    const std::vector<Fact> facts = layout_facts();
    for (const LayoutFact& stored : layout) {
        const auto fact = std::ranges::find(facts, stored.name, &Fact::name);
        if (fact == facts.end()) return Error{"the package is from a newer Migoi: it embeds the " + stored.name};
        if (fact->value == stored.value || (fact->may_shrink && fact->value < stored.value)) continue;
        return Error{"the package was built for another layout: the " + stored.name + " is " +
                     std::to_string(stored.value) + " there, and " + std::to_string(fact->value) + " here"};
    }
    return {};
}

Result<std::vector<Op>> find_instructions(const std::vector<std::string>& names) {
    const std::span<const core::Spelling> spellings = core::instruction_spellings();
    std::vector<Op> ops;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(spellings, name, &core::Spelling::name);
        if (found == spellings.end())
            return Error{"the package is from a newer Migoi: it needs the instruction `" + name + "`"};
        ops.push_back(static_cast<Op>(found - spellings.begin()));
    }
    return ops;
}

void leave_out_unneeded(Package& add_on) {
    const core::Needed needed = core::trim_add_on(add_on.description);
    core::Description trimmed = core::without_unneeded(add_on.description, needed);
    const core::Renumbering to(add_on.description, trimmed);
    renumber(add_on.bytecode, to, trimmed);
    drop_routines(add_on.bytecode, to);
    add_on.description = std::move(trimmed);
}

}  // namespace

StoredPackage to_stored(Package package) {
    if (core::is_add_on(package.description)) leave_out_unneeded(package);
    StoredPackage stored{.description = std::move(package.description), .bytecode = std::move(package.bytecode)};
    for (const Fact& fact : layout_facts())
        stored.layout.push_back({std::string(fact.name), static_cast<std::uint32_t>(fact.value)});
    std::vector<std::optional<Op>> numbers(core::instruction_spellings().size());
    for (core::Instruction& word : stored.bytecode.code) {
        std::optional<Op>& number = numbers[static_cast<std::size_t>(word.op)];
        if (!number) {
            number = static_cast<Op>(stored.instructions.size());
            stored.instructions.emplace_back(core::spelling_of(word.op).name);
        }
        word.op = *number;
    }
    return stored;
}

Result<Package> from_stored(StoredPackage stored) {
    if (const Status fits = check_layout(stored.layout); !fits) return fits.error();
    const Result<std::vector<Op>> ops = find_instructions(stored.instructions);
    if (!ops) return ops.error();
    core::Bytecode& bytecode = stored.bytecode;
    if (stored.description.files.empty() || bytecode.routines.size() != stored.description.routines.size() ||
        bytecode.lines.size() != bytecode.code.size())
        return Error{"the package is damaged: its code does not fit its description"};
    for (core::Instruction& word : bytecode.code) {
        const auto number = static_cast<std::size_t>(word.op);
        if (number >= ops->size()) return Error{"the package is damaged: an instruction is not in its table"};
        word.op = (*ops)[number];
    }
    return Package{std::move(stored.description), std::move(bytecode)};
}

}  // namespace migoi::vm
