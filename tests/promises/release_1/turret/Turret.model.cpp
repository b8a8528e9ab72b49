// The names that are promised to hand-written models.
namespace MIGOI_SCRIPT {

void Turret::run_init(Cx cx) {
    const Entity me = entity_of(*this);
    const Handle<Turret> self = handle_of(*this);
    variables<TurretVariables>(cx).Turret_count += 1;
    target = spawn<Drone>(cx, [](Drone& drone) { drone.hp = range; });
    attach<Machine>(cx, target);

    edit_pos(cx, me) = Vec3{3, 4, 0};
    edit_vel(cx, me) = edit_acc(cx, me) = Vec3{};
    edit_age(cx, me) = edit_aging(cx, me) = edit_radius(cx, me) = 0;
    edit_layer(cx, me) = edit_mask(cx, me) = 0;
    edit_aim_at(cx, me) = me;
    const bool has_body = length(pos(cx, me)) == 5 && vel(cx, me) == acc(cx, me) && aim_at(cx, me) == me &&
                          age(cx, me) + aging(cx, me) + radius(cx, me) == 0 && layer(cx, me) == mask(cx, me);

    Array<int>& list = marks;
    Fixed<int, 2>& two = pair;
    [[maybe_unused]] const Map<String, int>& names = table;
    push(cx, list, 1);
    list.edit(cx, 0) += doubled(cx, me, list.length());
    two.edit(cx, 1) = list.at(cx, 0);

    [[maybe_unused]] const struct {
        Asset asset = Turret_shot;
        State state = States::Rest;
        Id id{};
        Fiber fiber{};
        Mood mood = Mood::angry;
        Load load{.weight = 1};
        Mat4 matrix = translation(Vec3{});
        Vec2 direction = from_angle(sin(0.0F));
    } values;

    const bool is_sane = has_body && !is_null(cx, self) && model_cast<Turret>(cx, me) == this &&
                         all<Drone>(cx).length() == 1 && frame(cx) == 0 && time(cx) < dt(cx) && random(cx) < 1;
    if (is_sane) print(cx, text(cx, "power ", power(cx), ", mark ", two.at(cx, 1), ", hp ", use(cx, target).hp));
}

void Turret::on_Hit(Cx cx, Hit hit) { variables<TurretVariables>(cx).shots += hit.damage; }

int Turret::run_power(Cx cx) { return super_power(cx) + 1; }

Flow Turret::run_reload(Cx cx, TurretReloadFrame& f) {
    MIGOI_RESUME_IN(TurretReloadFrame);
    MIGOI_DEFER(close);
    MIGOI_AWAIT(pause, wait_frames(1));
    MIGOI_END_DEFER(close);
    f.result = f.rounds;
    return Flow::done;
}

void Turret::reload_close(Cx cx, TurretReloadFrame& outer) { print(cx, text(cx, "loaded ", outer.rounds)); }

Flow Turret::state_Fire(Cx cx, TurretStateFireFrame& f) {
    const Entity me = entity_of(*this);
    MIGOI_RESUME_IN(TurretStateFireFrame);
    MIGOI_AWAIT(warm, wait_seconds(cx, 0.05));
    while (true) {
        MIGOI_TICK;
        MIGOI_AWAIT(load, wait_task(cx, reload(cx, 6)));
        MIGOI_AWAIT(land, wait_task_on(cx, target, use(cx, target).land(cx)));
        cancel(cx, start(cx, me, idle(cx, me, 100)));
        f.chore = start(cx, me, idle(cx, me, 1));
        MIGOI_AWAIT(join, wait_fiber(cx, f.chore));
        while (frame(cx) < 10) MIGOI_AWAIT(look, wait_frames(1));
        MIGOI_AWAIT(listen, wait_branches(cx));
        if (every_frames(cx, f.blink, 10) && every_seconds(cx, f.beat, 1.0)) MIGOI_GOTO(States::Cool);
        MIGOI_AWAIT(again, wait_frames(1));
    }
}

Flow Turret::state_Fire_hear(Cx cx, TurretStateFireHearFrame& f) {
    MIGOI_RESUME_IN(TurretStateFireHearFrame);
    MIGOI_AWAIT(hurt, wait_event<Hit>(cx, entity_of(*this)));
    if (f.event_sender == entity_of(*this)) print(cx, text(cx, "heard ", f.hit.damage));
    return Flow::done;
}

Flow Turret::state_Fire_poke(Cx cx, TurretStateFirePokeFrame& f) {
    const Entity me = entity_of(*this);
    MIGOI_RESUME_IN(TurretStateFirePokeFrame);
    send(cx, me, me, Hit{.damage = outer_of<TurretStateFireFrame>(f).loaded});
    MIGOI_LEAVE_IF_INTERRUPTED;
    broadcast(cx, me, Hit{.damage = outer_of<TurretStateFireFrame>(f).landed});
    MIGOI_AWAIT(linger, wait_frames(100));
    return Flow::done;
}

void Turret::Fire_on_Hit(Cx cx, Hit hit) {
    if (hit.damage > range) go(cx, *this, States::Rest);
}

void Turret::exit_Fire(Cx cx) { destroy(cx, target); }

Flow Turret::state_Cool(Cx cx, TurretStateCoolFrame& /*f*/) {
    go_next(cx, *this, States::Rest);
    MIGOI_LEAVE_IF_INTERRUPTED;
    return Flow::done;
}

Flow Turret::state_Rest(Cx cx, TurretStateRestFrame& /*f*/) {
    stop(cx);
    MIGOI_LEAVE_IF_INTERRUPTED;
    return Flow::done;
}

}  // namespace MIGOI_SCRIPT
