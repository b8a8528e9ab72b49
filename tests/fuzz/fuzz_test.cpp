// The fuzz targets without libFuzzer: their seeds, what fuzzing has found, and a few mutants of a fixed sequence.
#include <gmock/gmock.h>

#include "driver/system.hpp"
#include "fuzz/target.hpp"

namespace migoi::fuzz {
namespace {

void change_a_byte(std::string& bytes, Dice& dice) {
    bytes.replace(dice.below(bytes.size()), dice.below(3), dice.below(2), static_cast<char>(dice.below(256)));
}

class Fuzzing : public ::testing::TestWithParam<Target> {};

/// `MIGOI_MUTATIONS` asks for a longer run.
TEST_P(Fuzzing, SeedsAndMutantsGetPastTheReaderAndDoNoHarm) {
    Campaign campaign(GetParam());
    for (const std::string& seed : campaign.seeds()) campaign.run(seed);
    const std::size_t seeds_taken = campaign.taken();
    ASSERT_GT(seeds_taken * 2, campaign.runs());

    const std::size_t mutations = std::stoul(driver::environment_variable("MIGOI_MUTATIONS").value_or("200"));
    Dice dice(1, change_a_byte);
    for (std::size_t round = 0; round < mutations; ++round) {
        std::string input = dice.any_of(campaign.seeds());
        campaign.mutate(input, dice);
        ASSERT_NO_THROW(campaign.run(input)) << input;
    }
    EXPECT_GT((campaign.taken() - seeds_taken) * 20, mutations) << "too few mutants are taken to test what lies behind";
}

INSTANTIATE_TEST_SUITE_P(, Fuzzing, ::testing::ValuesIn(all_targets().begin(), all_targets().end()),
                         [](const auto& test) { return std::string(test.param.name); });

/// A file's extension names its target.
TEST(Findings, StayFixed) {
    for (const fs::directory_entry& file : fs::directory_iterator(project_folder() / "tests/fuzz/found")) {
        const auto target = std::ranges::find(all_targets(), file.path().extension().string().substr(1), &Target::name);
        ASSERT_NE(target, all_targets().end()) << file.path();
        EXPECT_NO_THROW(target->run(contents_of(file.path()))) << file.path();
    }
}

}  // namespace
}  // namespace migoi::fuzz
