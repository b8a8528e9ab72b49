// Edits a running world at random. Its script checks that no routine goes on with values that do not belong together.
#include <random>

#include "driver/system.hpp"
#include "live/game.hpp"

namespace migoi::testing {
namespace {

/// Backticks hold a choice, such as `a|b|c`. Those that begin with the same `digit:` choose together.
constexpr std::string_view choices = R"(
enum Mood { `calm, angry|angry, calm|sly, calm, angry` }
event Poke { `|string why;` int n; }
struct Pair { `int|float|int64` n; `|string note = "a note of some length";|Pair[] more;` int twice; Mood mood; }
Pair[] pairs;
map<`int|int64`, Pair> by_number;
`|int added = pairs.length;|string added;`

Pair make(int n) { return Pair{n: n, twice: n * 2, mood: n % 2 == 0 ? Mood.calm : Mood.angry}; }
void check(Pair pair) {
    assert(pair.n * 2 == pair.twice, "a struct is torn");
    assert((pair.mood == Mood.calm) == (pair.twice % 4 == 0), "an enum has changed its meaning");
}

task int leaf(int n) {
    `int|double` copy = n;
    `1:|int late = n + 1;`
    `|defer { check(make(n)); }`
    `wait 3 frames;|wait; wait 3 frames;|wait 0.05 seconds;|nap: wait 2 frames;|if (n != 1) { nap: wait 5 frames; }`
    assert(copy == n, "a local is wrong");
    `1:|assert(late == n + 1, "a local was guessed");`
    return n * 2;
}
task int `2:middle|between`(int n) { var twice = wait leaf(n); assert(twice == n * 2, "a result is wrong"); return twice; }

model Plain { int hp = `100|50`; }
model Fancy { `|Pair worn = Pair{};` int hp = 7; track Shine { state Glow { wait `4|6` frames; hp += 1; } } }
`3:model Pet { entity owner; state Follow { wait Poke on owner; } }|`

model Unit : `Plain|Fancy` {
    `int|float|uint8` energy = `1|2`;
    `|Pair[2] hands;|Pair[] hands;`
    Unit friend;
    on Poke(p) { if (p.n % 7 == 0) goto `4:Rest|Sleep`; }

    initial state Work {
        `|enter { start hum(); wait 4 frames; }|enter { start hum(); }`
        var held = make(random(100));
        `race|sync` {
            { var twice = wait `2:middle|between`(held.twice); assert(twice == held.twice * 2, "a branch is wrong"); }
            `wait 7 frames;|wait until frame % 9 == 0;|{ start hum(); wait 5 frames; }`
            `|race { wait Poke; wait 3 frames; }`
        }
        check(held);
        `|every (2 frames) { energy += 1; }`
        by_number[held.twice] = held;
    }
    state `4:Rest|Sleep` {
        `|defer { energy = 0; }`
        if (friend != null) `wait friend.hum();|{ var f = start friend.hum(); wait f; }`
        goto `|next` Work;
    }
    `|track Gun { state Load { wait 2 frames; goto Fire; } state Fire { wait leaf(3); goto Load; } }|track Gun { state Load { } }`
    task hum() { for (var pair in pairs) { `wait;|wait; wait 2 frames;` check(pair); } }
}

task main() {
    Unit last;
    while (true) {
        last = spawn Unit{friend: last};
        `3:attach(last, Pet{owner: me}); spawn Pet{owner: last};|`
        pairs.push(make(frame));
        if (pairs.length == 5) pairs.remove_at(0);
        for (var unit in all(Unit)) {
            if (chance(0.15)) destroy(unit); else if (chance(0.1)) pause(unit); else if (chance(0.5)) resume(unit);
        }
        for (var key in by_number) check(by_number[key]);
        broadcast(Poke{n: frame});
        wait;
    }
})";

class Variants {
public:
    explicit Variants(unsigned seed) : random_(seed) {}

    /// Each call makes a few of the choices again.
    std::string next() {
        std::string script;
        std::map<std::string, std::size_t> made;
        const std::string text(choices);
        std::size_t at = 0;
        for (std::size_t open = text.find('`'); open != std::string::npos; open = text.find('`', at)) {
            script += text.substr(at, open - at);
            at = text.find('`', open + 1) + 1;
            script += choose(text.substr(open + 1, at - open - 2), std::to_string(open), made);
        }
        return script + text.substr(at);
    }

    int frames() { return static_cast<int>(random_() % 6); }

private:
    std::string choose(std::string choice, std::string name, std::map<std::string, std::size_t>& made) {
        if (choice.size() > 1 && choice[1] == ':') {
            name = choice.substr(0, 2);
            choice.erase(0, 2);
        }
        std::ranges::replace(choice, '|', '\n');
        const std::vector<std::string> options = lines_of(choice + '\n');
        if (!picks_.contains(name) || random_() % 8 == 0) picks_[name] = random_() % options.size();
        return options[made.try_emplace(name, picks_[name]).first->second];
    }

    std::mt19937 random_;
    std::map<std::string, std::size_t> picks_;
};

/// `MIGOI_EDIT_SEEDS` asks for a longer run.
TEST(RandomEdits, NothingResumesAtAGuess) {
    const int seeds = std::stoi(driver::environment_variable("MIGOI_EDIT_SEEDS").value_or("10"));
    std::string notes;
    std::uint64_t kept = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        Variants variants(static_cast<unsigned>(seed));
        Game game(variants.next());
        for (int edit = 0; edit < 25; ++edit) {
            SCOPED_TRACE(fmt::format("seed {}, edit {}", seed, edit));
            ASSERT_EQ(game.run(variants.frames()), "");
            notes += game.replace(variants.next());
            kept += game.report().tracks_kept;

            const std::string hash = driver::hash_text(game.reloaded().world());
            ASSERT_EQ(game.edit({}), "");
            ASSERT_EQ(driver::hash_text(game.reloaded().world()), hash);
        }
    }
    EXPECT_GT(kept, 25U * static_cast<unsigned>(seeds));
    for (const char* outcome :
         {"restarted state", "restarted track", "dropped fiber", "dropped an instance", "updated"})
        EXPECT_THAT(notes, HasSubstr(outcome));
}

}  // namespace
}  // namespace migoi::testing
