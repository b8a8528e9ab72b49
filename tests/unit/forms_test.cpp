// The interpreter's forms, and how the loader chooses them.
#include "vm/forms.hpp"

#include <gmock/gmock.h>

#include <set>

#include "vm/prepare.hpp"

namespace migoi::testing {
namespace {

using core::Bytecode;
using core::Instruction;
using core::Op;
using ::testing::ElementsAre;
using vm::form_table;
using vm::Link;

std::string text_of(const vm::Form& form) {
    std::string text;
    for (const vm::Step step : std::span(form.steps).first(form.length)) {
        text += (text.empty() ? "" : " ") + std::string(core::spelling_of(step.op).name) + (step.is_usual ? "!" : "");
        text += step.link == Link::none ? "" : (step.link == Link::a ? ":a" : (step.link == Link::b ? ":b" : ":c"));
    }
    return text;
}

std::vector<std::string> forms_of(const Bytecode& bytecode) {
    std::vector<std::string> forms;
    for (const Instruction& word : vm::prepared(bytecode).code)
        forms.push_back(text_of(form_table.forms[static_cast<std::size_t>(word.op)]));
    return forms;
}

vm::Kinds taken_by(vm::Step step) {
    const vm::Carrying carrying = vm::carrying_of(step.op);
    return step.link == Link::a ? carrying.a : (step.link == Link::b ? carrying.b : carrying.c);
}

TEST(Forms, EachIsListedOnceAndCanBeChosen) {
    std::set<std::string> seen;
    for (const vm::Form& form : std::span(form_table.forms).first(form_table.count)) {
        EXPECT_TRUE(seen.insert(text_of(form)).second) << text_of(form);
        for (std::size_t i = 0; i < form.length; ++i) {
            if (form.steps[i].link == Link::none) continue;
            const vm::Kinds given = i > 0 ? vm::carrying_of(form.steps[i - 1].op).gives : vm::Kinds{UINT8_MAX};
            EXPECT_NE(taken_by(form.steps[i]) & given, 0) << text_of(form);
        }
    }
}

TEST(Forms, TheCarryIsTakenOnlyWhereItHoldsTheOperand) {
    const auto second = [](Instruction first, Instruction next) { return forms_of({.code = {first, next}})[1]; };
    EXPECT_EQ(second({Op::xor_i32, 32, 16, 24}, {Op::sub_i32, 40, 16, 32}), "sub_i32:c");
    EXPECT_EQ(second({Op::xor_i32, 32, 16, 24}, {Op::add_i32, 40, 16, 32}), "add_i32:b");
    EXPECT_EQ(second({Op::xor_i32, 32, 16, 24}, {Op::sub_i32, 40, 16, 24}), "sub_i32");
    EXPECT_EQ(second({Op::set_8, 32}, {Op::sub_i32, 40, 32, 24}), "sub_i32");
    EXPECT_EQ(second({Op::add_f32, 32, 16, 24}, {Op::length_vec3, 48, 32}), "length_vec3");
}

TEST(ShortList, KeepsItsItemsWithinItsRoomAndBeyondIt) {
    using List = core::ShortList<int, 2>;
    const auto items_of = [](const List& list) { return std::vector(list.begin(), list.end()); };
    List grown;
    std::vector<int> wanted;
    for (int item = 1; item <= 6; ++item) {
        grown.push_back(item);
        wanted.push_back(item);
        EXPECT_EQ(grown.allocated_bytes() != 0, item > 2);
        for (List other : {List{7}, List{7, 8, 9}}) {
            List copy = other;
            copy = grown;
            other = std::move(copy);
            copy = {0, 0};
            const List moved = std::move(other);
            other = copy;
            EXPECT_EQ(items_of(moved), wanted);
            EXPECT_THAT(items_of(other), ElementsAre(0, 0));
        }
    }
}

TEST(Forms, AJumpOrResumeArrivesWithoutACarry) {
    Bytecode bytecode{.code = {{Op::load_4, 32}, {Op::add_constant, 40, 32}, {Op::finish}}};
    EXPECT_THAT(forms_of(bytecode), ElementsAre("load_4 add_constant:b", "add_constant:b", "finish"));
    bytecode.routines = {{.resume_points = {1}}};
    EXPECT_THAT(forms_of(bytecode), ElementsAre("load_4 add_constant:b", "add_constant", "finish"));
    bytecode.routines.clear();
    bytecode.code[2] = {.op = Op::jump, .x = -1};
    EXPECT_THAT(forms_of(bytecode), ElementsAre("load_4 add_constant:b", "add_constant", "jump"));

    const Bytecode back = vm::unprepared(vm::prepared(bytecode));
    EXPECT_EQ(back.code[0].op, Op::load_4);
    EXPECT_EQ(back.code[2].x, -1);

    bytecode.config = detail::Config::debug;
    EXPECT_THAT(forms_of(bytecode), ElementsAre("load_4", "add_constant", "jump"));
}

}  // namespace
}  // namespace migoi::testing
