// libFuzzer's way to the targets: `migoi_fuzz --target=NAME [--write-seeds=FOLDER] [libFuzzer's options] [FILE...]`.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "fuzz/target.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace migoi::fuzz {
namespace {

/// Says at the end how many inputs got past the reader.
struct CountedCampaign : Campaign {
    using Campaign::Campaign;
    CountedCampaign(const CountedCampaign&) = delete;
    CountedCampaign& operator=(const CountedCampaign&) = delete;
    ~CountedCampaign() { std::fprintf(stderr, "taken %zu of %zu\n", taken(), runs()); }
};

std::optional<CountedCampaign> campaign;

std::string option(std::span<char*> arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
    }
    return "";
}

void mutate_as_libfuzzer(std::string& bytes, Dice& /*dice*/) {
    constexpr std::size_t room_to_grow = 64;
    const std::size_t size = bytes.size();
    bytes.resize(size + room_to_grow);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

/// Here the interpreter's loop is not optimised, and takes a megabyte each time that it is entered.
void enlarge_stack() {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, 64 << 20);
    setrlimit(RLIMIT_STACK, &stack);
}

void begin_campaign(std::span<char*> arguments) {
    for (const Target& target : all_targets()) {
        if (target.name == option(arguments, "--target=")) campaign.emplace(target);
    }
    if (!campaign) {
        std::fputs("Name a target, as in --target=save.\n", stderr);
        std::_Exit(2);
    }
    const fs::path folder = option(arguments, "--write-seeds=");
    if (folder.empty()) return;
    for (std::size_t i = 0; i < campaign->seeds().size(); ++i)
        std::ofstream(folder / std::to_string(i), std::ios::binary) << campaign->seeds()[i];
    std::_Exit(0);
}

}  // namespace
}  // namespace migoi::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    migoi::fuzz::enlarge_stack();
    migoi::fuzz::begin_campaign({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    migoi::fuzz::campaign->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::string input(reinterpret_cast<const char*>(data), size);
    migoi::fuzz::Dice dice(seed, migoi::fuzz::mutate_as_libfuzzer);
    migoi::fuzz::campaign->mutate(input, dice);
    return input.copy(reinterpret_cast<char*>(data), most);
}
