namespace MIGOI_SCRIPT {

void crash_now() {
    volatile std::uintptr_t nowhere = 16;
    *reinterpret_cast<volatile int*>(nowhere) = 1;
}

void Turret::run_aim(Cx cx, bool crashes) {
    descend(cx, entity_of(*this), 3);
    if (crashes) crash_now();
}

void Turret::run_relay(Cx cx) { crash(cx, entity_of(*this), "abort"_s); }

/// Damages the chain of frames, as a stray write might.
Flow Turret::run_smash(Cx cx, TurretSmashFrame& f) {
    f.migoi_caller = reinterpret_cast<Frame*>(64);
    crash_now();
    return Flow::done;
}

Flow Turret::state_Armed(Cx cx, TurretStateArmedFrame& f) {
    MIGOI_RESUME_IN(TurretStateArmedFrame);
    while (true) MIGOI_AWAIT(again, wait_frames(1));
}

}  // namespace MIGOI_SCRIPT
