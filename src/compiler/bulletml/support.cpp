#include "compiler/bulletml/support.hpp"

#include <array>

#include "compiler/pattern/support.hpp"

namespace migoi::compiler::bulletml {
namespace {

constexpr Needs always = 0;
constexpr Needs pacing = need::changes | need::gaps | need::clock | need::coasting;
constexpr Needs coasts = need::changes | need::coasting;

/// Lines that are written if the pattern has any of `needs`. Those are also among the needs of the parts that enclose
/// these lines, or declare what they use.
struct Part {
    Needs needs;
    std::string_view text;
};

constexpr std::string_view motion_variables = R"(
double direction;  // Degrees, 0 up, clockwise. It is never wrapped.
double speed;
double drift_x;  // The separate velocity that <accel> moves.
double drift_y;
)";

constexpr auto thread_state = std::to_array<Part>({
    {always, R"(

// One line of execution. The threads of an entity share its Motion, and nothing else.
private struct Thread {
    Motion motion;
    double last_direction;  // What a sequence adds to, and what the next shot takes.
    double last_speed;
    bool has_direction;
    bool has_speed;
    bool is_alone;  // It is a bullet's, so nothing shares its Motion or cancels it.)"},
    {need::gaps, "    bool has_slept;  // Its last wait took at least a frame."},
    {pacing, "    int lead;  // Frames by which its clock is ahead. Commands run while this is 0 or less."},
    {need::turns, "    Change direction;"},
    {need::speed_changes, "    Change speed;"},
    {need::drifts, "    Change drift_x;\n    Change drift_y;"},
    {need::extras, "    map<string, string> extras;  // For the next shot."},
    {always, "}"},
});

constexpr auto geometry = std::to_array<Part>({
    {always, pattern::directions_text},
    {always, R"(

// A bullet that also runs the pattern keeps its own Motion apart.
private model EmitterMotion : Motion {}

// Starts this entity's Motion afresh from its velocity.
private Motion take_motion() {
    var motion = me as EmitterMotion;
    if (motion == null) motion = attach(me, EmitterMotion{});
    double x = me.vel.x;
    double y = me.vel.y;
    motion.speed = sqrt(x * x + y * y);
    motion.direction = 180;
    if (motion.speed != 0) motion.direction = wrapped(atan2(x, -y) / radians_per_degree);
    motion.drift_x = 0;
    motion.drift_y = 0;
    return motion;
})"},
    {need::shots | need::turns, pattern::aim_text},
    {need::shots | need::turns, R"(

private void set_direction(inout Thread thread, double direction) {
    thread.last_direction = wrapped(direction);
    thread.has_direction = true;
})"},
    {need::shots | need::speed_changes, R"(

private void set_speed(inout Thread thread, double speed) {
    thread.last_speed = speed;
    thread.has_speed = true;
})"},
});

constexpr auto shooting = std::to_array<Part>({
    {need::shots, R"(

// The direction of a shot that names none. Unlike any other it is not wrapped.
private void set_default_direction(inout Thread thread) {
    thread.last_direction = aim();
    thread.has_direction = true;
}

private void step_direction(inout Thread thread, double step) {
    set_direction(thread, thread.has_direction ? thread.last_direction + step : aim());
}

private void step_speed(inout Thread thread, double step) {
    thread.last_speed += step;
    if (!thread.has_speed) set_speed(thread, 1);
})"},
    {need::shots, "\n\nprivate void release(inout Thread thread, entity shot) {"},
    {need::extras, R"(
    if (thread.extras.length > 0) attach(shot, Extras{text: thread.extras});
    thread.extras.clear();)"},
    {need::announcing, pattern::announce_text},
    {need::shots, "    if (shot != null) launch(shot);\n}"},
    {need::plain_shots, R"(

private void shoot(inout Thread thread) {
    var velocity = heading_of(thread.last_direction) * float(thread.last_speed);
    var shot = spawn entity{pos: me.pos, vel: vec3(velocity.x, velocity.y, 0), aim_at: me.aim_at};
    release(thread, shot);
})"},
    {need::scripted_shots, R"(

private Motion shoot_scripted(Thread thread) {
    var velocity = heading_of(thread.last_direction) * float(thread.last_speed);
    return spawn Motion{pos: me.pos, vel: vec3(velocity.x, velocity.y, 0), aim_at: me.aim_at,
                        direction: thread.last_direction, speed: thread.last_speed};
})"},
});

constexpr auto changing = std::to_array<Part>({
    {need::changes, R"(

// A value on its way from one number to another.
private struct Change {
    double from;
    double to;
    double step;
    int elapsed;
    int left;  // Frames to go, or 0 when nothing is changing.
}

// A change is timed by the thread's clock, so it begins part-way if that is behind.
private Change change_between(double from, double to, int term, int lead) {
    var length = max(term, 1);
    return Change{from: from, to: to, step: (to - from) / double(length), elapsed: -lead, left: max(length + lead, 1)};
}

private double value_after(inout Change change, int length) {
    change.elapsed += length;
    change.left -= length;
    return change.left == 0 ? change.to : change.from + change.step * double(change.elapsed);
})"},
    {need::turns, R"(

// Of two equal ways round, it takes the one that crosses north.
private void turn_to(inout Thread thread, double direction, int term) {
    set_direction(thread, direction);
    var from = thread.motion.direction;
    var turn = thread.last_direction - from;
    if (abs(turn) >= 180) turn = turn > 0 ? turn - 360 : turn + 360;
    thread.direction = change_between(from, from + turn, term, thread.lead);
}

private void turn_at_rate(inout Thread thread, double rate, int term) {
    var from = thread.motion.direction;
    thread.direction = change_between(from, from + rate * double(term), term, thread.lead);
})"},
    {need::speed_changes, R"(

private void change_speed_to(inout Thread thread, double speed, int term) {
    set_speed(thread, speed);
    thread.speed = change_between(thread.motion.speed, speed, term, thread.lead);
}

private void change_speed_at_rate(inout Thread thread, double rate, int term) {
    var from = thread.motion.speed;
    thread.speed = change_between(from, from + rate * double(term), term, thread.lead);
})"},
});

constexpr auto stepping = std::to_array<Part>({
    {pacing, "\n\nprivate bool is_changing(Thread thread) {"},
    {need::turns, "    if (thread.direction.left > 0) return true;"},
    {need::speed_changes, "    if (thread.speed.left > 0) return true;"},
    {need::drifts, "    if (thread.drift_x.left > 0 || thread.drift_y.left > 0) return true;"},
    {pacing, R"(
    return false;
}

// Accounts for one frame that has passed. A bullet has done so beforehand.
private void tick(inout Thread thread) {)"},
    {pacing, "    if (thread.is_alone) return;\n    thread.lead -= 1;"},
    {need::changes, R"(
    if (!is_changing(thread)) return;
    var motion = thread.motion;)"},
    {need::turns, "    if (thread.direction.left > 0) motion.direction = value_after(thread.direction, 1);"},
    {need::speed_changes, "    if (thread.speed.left > 0) motion.speed = value_after(thread.speed, 1);"},
    {need::drifts, R"(
    if (thread.drift_x.left > 0) motion.drift_x = value_after(thread.drift_x, 1);
    if (thread.drift_y.left > 0) motion.drift_y = value_after(thread.drift_y, 1);)"},
    {need::changes, "    var velocity = heading_of(motion.direction) * float(motion.speed);"},
    {need::drifts, "    velocity += vec2(float(motion.drift_x), float(motion.drift_y));"},
    {need::changes, "    me.vel = vec3(velocity.x, velocity.y, me.vel.z);"},
    {pacing, R"(
}

private void begin_wait(inout Thread thread, int length) {
    thread.lead += max(length, 0);)"},
    {need::gaps, "    thread.has_slept = thread.lead > 0;"},
    {pacing, R"(
}

// How long to sleep. That is the rest of the wait, unless something is changing.
private int nap(inout Thread thread) {)"},
    {need::changes, "    if (thread.is_alone) return coast(thread, thread.lead);"},
    {pacing, R"(
    if (is_changing(thread)) return 1;
    var length = thread.lead;
    // An emitter leaves the last of these frames for tick.
    thread.lead = thread.is_alone ? 0 : 1;
    return length;
})"},
});

constexpr auto handing_over = std::to_array<Part>({
    {coasts, R"(

// The rounding of a step adds up, so a long change is handed over in pieces.
private const int longest_steering = 240;

// Leaves a bullet's changes to its body, until the first of them ends. Gives how long to sleep, which is `most` if no
// other goes on.
private int coast(inout Thread thread, int most) {
    var length = most;
    if (is_changing(thread)) {
        var motion = thread.motion;
        var span = min(most, longest_steering);
        double direction_step = 0;
        double speed_step = 0;
        var drift_step = vec2(0, 0);)"},
    {need::turns, "        if (thread.direction.left > 0) span = min(span, thread.direction.left);"},
    {need::speed_changes, "        if (thread.speed.left > 0) span = min(span, thread.speed.left);"},
    {need::drifts, R"(
        if (thread.drift_x.left > 0) span = min(span, thread.drift_x.left);
        if (thread.drift_y.left > 0) span = min(span, thread.drift_y.left);)"},
    {need::turns, R"(
        if (thread.direction.left > 0) {
            direction_step = thread.direction.step;
            motion.direction = value_after(thread.direction, span);
        })"},
    {need::speed_changes, R"(
        if (thread.speed.left > 0) {
            speed_step = thread.speed.step;
            motion.speed = value_after(thread.speed, span);
        })"},
    {need::drifts, R"(
        if (thread.drift_x.left > 0) {
            drift_step.x = float(thread.drift_x.step);
            motion.drift_x = value_after(thread.drift_x, span);
        }
        if (thread.drift_y.left > 0) {
            drift_step.y = float(thread.drift_y.step);
            motion.drift_y = value_after(thread.drift_y, span);
        })"},
    {coasts, R"(
        var drift = vec2(float(motion.drift_x), float(motion.drift_y));
        steer(me, span, motion.direction, direction_step, motion.speed, speed_step, drift, drift_step);
        if (is_changing(thread)) length = span;
    }
    thread.lead -= length;
    return length;
})"},
});

template <std::size_t Count>
void write_parts(ScriptText& out, const std::array<Part, Count>& parts, Needs needs) {
    for (const Part& part : parts) {
        if (part.needs == always || (part.needs & needs) != 0) out.paste(part.text);
    }
}

}  // namespace

void write_motion_variables(ScriptText& out) { out.paste(motion_variables); }

void write_support(ScriptText& out, Needs needs) {
    write_parts(out, thread_state, needs);
    write_parts(out, geometry, needs);
    write_parts(out, shooting, needs);
    write_parts(out, changing, needs);
    write_parts(out, stepping, needs);
    write_parts(out, handing_over, needs);
}

}  // namespace migoi::compiler::bulletml
