// A reader of untrusted files, with all that it takes to fuzz it.
#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <migoi/result.hpp>

namespace migoi::fuzz {

namespace fs = std::filesystem;

/// A broken promise that is no crash.
struct Finding : std::runtime_error {
    using runtime_error::runtime_error;
};

inline void expect(bool holds, const std::string& otherwise) {
    if (!holds) throw Finding(otherwise);
}

template <class T>
T expect(Result<T> result) {
    if (!result) throw Finding(result.error().message);
    return std::move(*result);
}

/// The choices of a mutation.
class Dice {
public:
    using ByteMutator = void (*)(std::string&, Dice&);

    Dice(std::uint32_t seed, ByteMutator mutator) : random_(seed), mutator_(mutator) {}

    std::size_t below(std::size_t count) { return count != 0 ? random_() % count : 0; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    /// `items` is not empty.
    auto& any_of(auto& items) { return items[below(std::size(items))]; }
    /// Changes them without regard to their meaning.
    void mutate_bytes(std::string& bytes) { mutator_(bytes, *this); }

private:
    std::mt19937 random_;
    ByteMutator mutator_;
};

struct Target {
    std::string_view name;
    /// Made from the project's tests and examples.
    std::vector<std::string> (*seeds)();
    /// Whether the reader took the input, so that it was run too. Throws a `Finding`.
    bool (*run)(std::string_view input);
    /// Mostly keeps the input's structure, and makes its checksums fit again. It may take parts from `donor`.
    void (*mutate)(std::string& input, const std::string& donor, Dice& dice);
};

Target script_target();
Target shot_target();
Target bulletml_target();
Target module_target();
Target map_target();
Target keys_target();
Target save_target();
Target recording_target();

std::span<const Target> all_targets();

/// Most mutants are refused, and so are theirs. This goes back to inputs that were taken, to reach what lies behind.
class Campaign {
public:
    explicit Campaign(const Target& target) : target_(target), seeds_(target.seeds()) {}

    void run(std::string_view input);
    void mutate(std::string& input, Dice& dice) const;

    [[nodiscard]] const std::vector<std::string>& seeds() const { return seeds_; }
    [[nodiscard]] std::size_t runs() const { return runs_; }
    [[nodiscard]] std::size_t taken() const { return taken_; }

private:
    const Target& target_;
    std::vector<std::string> seeds_;
    std::vector<std::string> last_taken_;
    std::size_t runs_ = 0;
    std::size_t taken_ = 0;
};

fs::path project_folder();
/// Those below `tests/` and `examples/` with one of these extensions, in order, without what fuzzing has found.
std::vector<fs::path> project_files(std::initializer_list<std::string_view> extensions);
std::string contents_of(const fs::path& path);

}  // namespace migoi::fuzz
