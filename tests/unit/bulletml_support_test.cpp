// A translated pattern gets only the support code that it needs, line by line, so each choice must fit together.
#include <gtest/gtest.h>

#include <set>

#include "compiler/bulletml/support.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

namespace bulletml = compiler::bulletml;

std::string support_for(bulletml::Needs needs) {
    bulletml::ScriptText out;
    out.line("import \"migoi/pattern\";");
    // Only a translated file sees the built-in of this name.
    out.line("void steer(entity e, int n, double a, double b, double c, double d, vec2 v, vec2 w) {{}}");
    out.open("private model Motion");
    bulletml::write_motion_variables(out);
    out.close();
    bulletml::write_support(out, needs);
    return std::string(std::move(out).finish("").text());
}

TEST(BulletmlSupport, CompilesForAnySetOfNeeds) {
    std::set<std::string> tried;
    for (bulletml::Needs needs = 0; needs <= bulletml::need::all; ++needs) {
        const auto [script, is_new] = tried.insert(support_for(needs));
        if (!is_new) continue;
        ASSERT_NO_THROW(compile_text(*script)) << "for the needs " << needs;
    }
}

}  // namespace
}  // namespace migoi::testing
