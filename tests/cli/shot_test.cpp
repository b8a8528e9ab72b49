// `.shot` files as people save them, and at their limits.
#include "cli/tool.hpp"

namespace migoi::testing {
namespace {

using Shot = Tool;

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int n = 0; n < count; ++n) all += text;
    return all;
}

std::string as_utf16(std::u16string_view text) {
    std::string bytes = "\xff\xfe";
    for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
    return bytes;
}

TEST_F(Shot, EveryWayToSaveAFileGivesTheSameResult) {
    write("my parts/new.SHOT", "pattern show(n)\n  print n\nend\n");
    for (const std::string& bytes : {
             std::string("include \"my parts/new.SHOT\"\ncall show, 12\n"),
             std::string("\xef\xbb\xbfinclude \"my parts\\new.SHOT\" \r\n\tcall\xc2\xa0show,\t12"),
             std::string("// \x92\x65\x95\x5c\rinclude \"my parts/new.SHOT\" // caf\xe9\rcall show, 12\r\x1a"),
             as_utf16(u"include\u3000\"my parts\\new.SHOT\"\r\ncall show\uff0c\uff11\uff12\r\n"),
         }) {
        write("Main.Shot", bytes);
        EXPECT_EQ(output({"run", "Main.Shot"}), "12\n") << bytes;
    }
    write("old.shot",
          "wait\x81\x40"
          "1");
    EXPECT_THAT(errors(1, {"run", "old.shot"}), AllOf(HasSubstr("old.shot:1:"), HasSubstr("save the file as UTF-8")));
}

TEST_F(Shot, TheMostThatFitsRunsAndMoreIsRefused) {
    const auto nested = [](int blocks, const std::string& formula) {
        return repeated("if 1\n", blocks) + "print " + formula + "\n" + repeated("end\n", blocks);
    };
    write("a.shot", nested(24, repeated("0 or 1 and 1 = 0 + 1 * (", 16) + "1" + repeated(")", 16)));
    EXPECT_EQ(output({"run", "a.shot"}), "1\n");
    write("a.shot", nested(24, repeated("1+", 249) + "1"));
    EXPECT_EQ(output({"run", "a.shot"}), "250\n");
    write("a.shot", "if a\n" + repeated("else if a\n", 300) + "else\nprint 7\nend\n");
    EXPECT_EQ(output({"run", "a.shot"}), "7\n");

    write("a.shot", nested(25, "1"));
    EXPECT_THAT(errors(1, {"check", "a.shot"}), HasSubstr("a.shot:25:1: error: blocks nest over 24 deep"));
    write("a.shot", nested(0, repeated("1+", 250) + "1"));
    EXPECT_THAT(errors(1, {"check", "a.shot"}), HasSubstr("over 500 parts"));
    write("a.shot", repeated("?\n", 5000));
    EXPECT_THAT(errors(1, {"check", "a.shot"}), AllOf(HasSubstr("a.shot:100:"), Not(HasSubstr("a.shot:101:"))));
}

TEST_F(Shot, AFileThatIsReadOnlyInPartGivesItsIncluderNoErrors) {
    write("main.shot", "include \"broken.shot\"\ncall late\n");
    for (const char* mistake : {"frie bullet\n", "?\n"}) {
        write("broken.shot", repeated(mistake, 200) + "pattern late\nend\n");
        EXPECT_THAT(errors(1, {"check", "main.shot"}),
                    AllOf(HasSubstr("broken.shot:100:"), Not(HasSubstr("main.shot:2:"))));
    }
}

// Time that grew with the square of these counts would come to many minutes.
TEST_F(Shot, ManyMistakesAmongManyNamesAreQuickToCheck) {
    std::string patterns;
    for (int n = 0; n < 5000; ++n) patterns += "pattern known" + std::to_string(n) + "\nend\n";
    write("a.shot", repeated("call known\n", 200'000) + patterns);
    EXPECT_THAT(errors(1, {"check", "a.shot"}),
                AllOf(HasSubstr("did you mean `known0`?"), Not(HasSubstr("a.shot:101:"))));
}

TEST_F(Shot, APatternThatCallsItselfForEverFaultsAtItsLine) {
    write("a.shot", "call again\npattern again\n  call again\nend\n");
    EXPECT_THAT(errors(3, {"run", "a.shot"}), AllOf(HasSubstr("a.shot:3: fault"), HasSubstr("in again")));
}

}  // namespace
}  // namespace migoi::testing
