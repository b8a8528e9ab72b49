// Uses most of what docs/cpp-models.md promises.
#include <stdexcept>

#include "tuning.hpp"

namespace MIGOI_SCRIPT {
namespace {

template <class... Parts>
void say(Cx cx, const Parts&... parts) {
    print(cx, text(cx, frame(cx), " ", parts...));
}

}  // namespace

void Sentry::run_init(Cx cx) {
    variables<SentryVariables>(cx).Sentry_spawned += 1;
    dog = spawn<Dog>(cx, [](Dog& added) { added.hp = full_hp / 3; });
    trace(cx, entity_of(*this), "init"_s);
}

void Sentry::on_Damage(Cx cx, Damage d) {
    hp -= d.amount - armour(cx);
    say(cx, cry(cx), ": hp ", hp);
    if (hp <= 0) go(cx, *this, States::Dead);
}

String Sentry::run_cry(Cx cx) { return text(cx, super_cry(cx), "!"); }

int Sentry::run_armour(Cx /*cx*/) { return tuning::armour; }

String Sentry::run_report(Cx cx, int& calls) {
    const Entity me = entity_of(*this);
    Array<int> tally;
    count(cx, me, tally, twice(cx, me, 21));
    count(cx, me, tally, roll(cx, me, 6));
    calls += tally.length();
    const bool casts = model_cast<Actor>(cx, me) == this && model_cast<Dog>(cx, me) == nullptr &&
                       model_cast<Dog>(cx, Entity{}) == nullptr && all<Dog>(cx).length() == 1;
    return text(cx, tally.at(cx, 0), " ", tally.at(cx, 1), " ", truth(casts), " ", model_cast<Actor>(cx, dog)->hp);
}

void Sentry::run_misbehave(Cx cx, int how) {
    if (how == 0) route.edit(cx, 5).pause = 1;
    if (how == 1) throw std::runtime_error("out of ideas");
    if (how == 2) misbehave(cx, how);
    if (how == 3) start(cx, handle_of(*this), forget_to_arm(cx));
    if (how == 4) throw how;
}

Flow Sentry::run_walk_to(Cx cx, SentryWalkToFrame& f) {
    const Entity me = entity_of(*this);
    MIGOI_RESUME_IN(SentryWalkToFrame);
    MIGOI_DEFER(halt);
    for (; distance(pos(cx, me), f.goal) > 0.5F; ++f.steps) {
        edit_vel(cx, me) = normalize(f.goal - pos(cx, me));
        MIGOI_AWAIT(step, wait_frames(1));
    }
    MIGOI_END_DEFER(halt);
    f.result = f.steps;
    return Flow::done;
}

void Sentry::walk_to_halt(Cx cx, SentryWalkToFrame& outer) {
    edit_vel(cx, entity_of(*this)) = {};
    say(cx, "halts after ", outer.steps);
}

Flow Sentry::run_forget_to_arm(Cx cx, SentryForgetToArmFrame& f) {
    MIGOI_RESUME_IN(SentryForgetToArmFrame);
    MIGOI_AWAIT(pause, wait_frames(1));
    return Flow::done;
}

void Sentry::forget_to_arm_cleanup(Cx /*cx*/, SentryForgetToArmFrame& /*outer*/) {}

Flow Sentry::state_Patrol(Cx cx, SentryStatePatrolFrame& f) {
    MIGOI_RESUME_IN(SentryStatePatrolFrame);
    MIGOI_AWAIT(wake, wait_task(cx, nap(cx, entity_of(*this), 2)));
    say(cx, "slept ", f.slept);
    while (true) {
        for (f.post = 0; f.post < route.length(); ++f.post) {
            MIGOI_AWAIT(walk, wait_task(cx, walk_to(cx, route.at(cx, f.post).at)));
            MIGOI_AWAIT(rest, wait_seconds(cx, route.at(cx, f.post).pause));
            say(cx, "rested at post ", f.post, " after ", f.steps);
        }
        MIGOI_AWAIT(again, wait_frames(1));
    }
}

void Sentry::exit_Patrol(Cx cx) { say(cx, "leaves the patrol"); }

void Sentry::Patrol_on_Alarm(Cx cx, const Alarm& alarm) {
    say(cx, "hears ", alarm.why);
    variables<ActorVariables>(cx).alarms += 1;
    mood = Mood::angry;
    playing = Sentry_horn;
    go(cx, *this, States::Hunt);
}

Flow Sentry::state_Hunt(Cx cx, SentryStateHuntFrame& f) {
    const Entity me = entity_of(*this);
    MIGOI_RESUME_IN(SentryStateHuntFrame);
    while (true) {
        if (is_null(cx, dog)) MIGOI_GOTO(States::Patrol);
        MIGOI_AWAIT(fetch, wait_task_on(cx, dog, use(cx, dog).fetch(cx, 2)));
        say(cx, "the dog fetched ", f.fetched);
        MIGOI_AWAIT(listen, wait_branches(cx));
        f.chore = start(cx, me, march(cx, 2));
        MIGOI_AWAIT(join, wait_fiber(cx, f.chore));
        f.last_words.why = "stale"_s;
        MIGOI_AWAIT(gone, wait_event<Alarm>(cx, dog));
        say(cx, "the dog said '", f.last_words.why, "'");
        MIGOI_AWAIT(again, wait_frames(1));
    }
}

Flow Sentry::state_Hunt_hear(Cx cx, SentryStateHuntHearFrame& f) {
    MIGOI_RESUME_IN(SentryStateHuntHearFrame);
    MIGOI_AWAIT(hurt, wait_event<Damage>(cx, entity_of(*this)));
    say(cx, "felt ", f.damage.amount, " after the dog's ", outer_of<SentryStateHuntFrame>(f).fetched,
        ", from someone: ", truth(!is_null(cx, f.event_sender)));
    return Flow::done;
}

Flow Sentry::state_Hunt_give_up(Cx cx, SentryStateHuntGiveUpFrame& f) {
    MIGOI_RESUME_IN(SentryStateHuntGiveUpFrame);
    MIGOI_AWAIT(count, wait_frames(tuning::patience));
    return Flow::done;
}

Flow Sentry::state_Dead(Cx cx, SentryStateDeadFrame& /*f*/) {
    destroy(cx, entity_of(*this));
    return Flow::done;
}

Flow Sentry::state_Watch(Cx cx, SentryStateWatchFrame& f) {
    if (every_frames(cx, f.blink, 25)) say(cx, "blinks");
    return Flow::done;
}

}  // namespace MIGOI_SCRIPT
