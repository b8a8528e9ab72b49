// Scripts, ready to run with a game's bindings.
#pragma once
#include <migoi/bindings.hpp>

namespace migoi {
namespace detail {
struct Module;
}
namespace embed {
struct Linked;
struct Loader;
struct Resolved;
}  // namespace embed

/// Final leaves out asserts and `debug` code. Debug also catches a `pure` extern that writes to a component.
enum class Config : std::uint8_t { debug, release, final };

template <class Signature>
class Function;

/// A script function or task whose name and types have been checked. It does not keep its program alive, and threads
/// may share it. A world that runs another program looks it up there by name, once. The default one is null.
template <class Returned, class... Parameters>
class Function<Returned(Parameters...)> {
public:
    Function() = default;

private:
    friend class Program;
    friend class World;
    using Shape = detail::Shape<Returned, Parameters...>;

    explicit Function(std::shared_ptr<const embed::Resolved> resolved) : resolved_(std::move(resolved)) {}
    std::shared_ptr<const embed::Resolved> resolved_;
};

/// Which code a routine runs when the runtime enters it. Its name lives as long as the program.
struct RoutineStatus {
    std::string_view name;  ///< Such as `Guard.walk_to(vec3)` or `Guard.Patrol`.
    bool is_native = false;
    Config config = Config::release;
};

/// Never changes, so worlds on several threads may share it. Copies share the code, which stays loaded until the last
/// copy and the last world have ended. The references and views that it gives live that long.
class Program {
public:
    /// A program without scripts or bindings.
    Program();
    Program(const Program&) = default;
    Program& operator=(const Program&) = default;
    ~Program() = default;

    /// A top-level function or task, or with `"Guard.heal"` a model's. `Signature` chooses among overloads.
    template <class Signature>
    Result<Function<Signature>> function(std::string_view name) const {
        Result<std::shared_ptr<const embed::Resolved>> found = resolve(name, Function<Signature>::Shape::signature);
        if (!found) return std::move(found).error();
        return Function<Signature>(std::move(*found));
    }

    [[nodiscard]] std::span<const ModelInfo> models() const;
    /// Null if there is none.
    [[nodiscard]] const ModelInfo* find_model(std::string_view name) const;
    /// Null if there is none.
    [[nodiscard]] const TypeInfo* find_type(std::string_view name) const;
    /// The top-level variables, and as `Guard.chasing` the static ones.
    [[nodiscard]] std::span<const VariableInfo> variables() const;
    [[nodiscard]] std::span<const AssetInfo> assets() const;
    /// Empty if no script spells it.
    [[nodiscard]] std::string_view name_of(Id id) const;
    [[nodiscard]] std::string_view name_of(Asset asset) const { return name_of(static_cast<Id>(asset)); }
    [[nodiscard]] std::string_view name_of(State state) const { return name_of(static_cast<Id>(state)); }
    [[nodiscard]] Config config() const;

    /// This program, with `module`'s native code for each routine that is unchanged since that was built. It shares the
    /// code of both, and has this one's bindings.
    [[nodiscard]] Result<Program> with_native(const Program& module) const;
    [[nodiscard]] std::vector<RoutineStatus> routines() const;

private:
    friend class World;
    friend class embed::Session;
    friend struct embed::Loader;
    explicit Program(std::shared_ptr<const embed::Linked> linked) : linked_(std::move(linked)) {}
    Result<std::shared_ptr<const embed::Resolved>> resolve(std::string_view name, detail::Signature signature) const;

    std::shared_ptr<const embed::Linked> linked_;
};

/// What scripts are loaded onto: the game's bindings, or for an add-on the program that it extends. The result then
/// holds both, and has that program's bindings. It borrows either for the length of the call.
class Foundation {
public:
    Foundation() = default;
    Foundation(const Bindings& bindings) : bindings_(&bindings) {}  // NOLINT(google-explicit-constructor)
    Foundation(const Program& base) : base_(&base) {}               // NOLINT(google-explicit-constructor)

private:
    friend struct embed::Loader;
    const Bindings* bindings_ = nullptr;
    const Program* base_ = nullptr;
};

/// Used only during `compile`.
struct CompileOptions {
    Config config = Config::release;
    std::vector<std::string> roots{};  ///< More folders in which imports are looked for.
    /// Gives a source's bytes in place of the file system. `compile`'s path is then a file, which imports the rest.
    std::function<std::optional<std::string>(const std::string& path)> read{};
    /// Gets each warning as text.
    std::function<void(std::string_view)> warn{};
};

/// Compiles a file with its imports, or all of a folder, for the interpreter. The error lists every mistake in the
/// scripts, or else every disagreement with the bindings. Needs `migoi::migoi`.
Result<Program> compile(std::string_view path, const Foundation& foundation = {}, const CompileOptions& options = {});

/// What `MIGOI_DECLARE_MODULE` declares.
using NativeModule = const detail::Module* (*)();

/// Loads a native module that is linked into the game.
Result<Program> load(NativeModule module, const Foundation& foundation = {});
/// Loads a native module from a shared library, which is named after it.
Result<Program> load(std::string_view library_path, const Foundation& foundation = {});
/// A program without scripts, for the bindings' components and events.
Result<Program> load(const Bindings& bindings);

}  // namespace migoi

/// Declares `migoi_module_NAME`, to pass to `migoi::load`. Write it outside functions.
#define MIGOI_DECLARE_MODULE(name) extern "C" const ::migoi::detail::Module* migoi_module_##name()
