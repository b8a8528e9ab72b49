// The script functions that translated commands call. A file gets only those that it needs.
#pragma once
#include <set>

#include "compiler/pattern/support.hpp"
#include "compiler/shot/file_scope.hpp"

namespace migoi::compiler::shot {

enum class Need : std::uint8_t { aim, rand, registers, store, shoot, pass_registers };

/// A place that holds a number, as script text.
struct Place {
    std::string code;
    std::string type = "float";  ///< As `number_type` gives it.
};

class Support {
public:
    Support(FileScope& scope, const pattern::Library& library) : scope_(scope), library_(library) {}

    void need(Need need) { needs_.insert(need); }

    /// A member of the object, which has this model.
    std::string member(Declared model, const std::string& name);

    static std::string read(const Place& place);
    std::string assignment(const Place& place, const std::string& value);

    /// Gives a function that reads, or one that assigns, a variable of whichever of these models the object has.
    /// Each line has its own, so that a fault names that line.
    std::string accessor(const std::vector<Declared>& variables, bool assigns, std::uint32_t line);

    void write(pattern::ScriptText& out);

private:
    struct Accessor {
        std::vector<Declared> variables;
        bool assigns;
        std::uint32_t line;
    };

    void write_accessor(pattern::ScriptText& out, const std::string& name, const Accessor& accessor);
    void write_shooting(pattern::ScriptText& out);

    FileScope& scope_;
    const pattern::Library& library_;
    std::set<Need> needs_;
    std::map<std::string, Accessor> accessors_;
};

/// The `float` called `value`, as that type.
std::string converted(const std::string& value, const std::string& type);

}  // namespace migoi::compiler::shot
