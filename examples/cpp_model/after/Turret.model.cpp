// The behaviour of `Turret`, which turret.migoi declares.
// This file is yours: Migoi never writes to it again. It is compiled after the generated
// module.extern.hpp, which declares all that the script sees.
namespace MIGOI_SCRIPT {

int Turret::run_damage(Cx cx) { return 1; }

Flow Turret::state_Fire(Cx cx, TurretStateFireFrame& f) {
    const Entity me = entity_of(*this);
    MIGOI_RESUME_IN(TurretStateFireFrame);
    while (true) {
        for (f.shot = 0; f.shot < 3; wrap(f.shot) += 1) { MIGOI_TICK;
            sound = Turret_asset_shot;
            send(cx, me, to_entity(target), Hit{.damage = damage(cx)});
            MIGOI_LEAVE_IF_INTERRUPTED;
            if (is_null(cx, target)) {
                go(cx, *this, "Rest"_state);
                MIGOI_LEAVE_IF_INTERRUPTED;
            }
            MIGOI_AWAIT(recoil, wait_frames(20));
        }
        MIGOI_AWAIT(reload, wait_seconds(cx, 1.0));
        MIGOI_AWAIT(again, wait_frames(1));
    }
}

Flow Turret::state_Rest(Cx cx, TurretStateRestFrame& f) {
    MIGOI_RESUME_IN(TurretStateRestFrame);
    while (true) {
        print(cx, text(cx, frame(cx), ": the turret rests"));
        stop(cx);
        MIGOI_LEAVE_IF_INTERRUPTED;
        MIGOI_AWAIT(again, wait_frames(1));
    }
}

}  // namespace MIGOI_SCRIPT
