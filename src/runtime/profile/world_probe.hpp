// Stands in every way from a world into its code and into the game, and tells the ledger which zone that is.
#pragma once
#include "runtime/embed/session.hpp"
#include "runtime/probe.hpp"
#include "runtime/profile/ledger.hpp"

namespace migoi::profiling {

class WorldProbe final : public runtime::Probe {
public:
    /// `focus` is the body of a state, or `none`. Call `attach` next.
    WorldProbe(embed::Session& session, ProfilerOptions options, std::uint32_t focus);

    void stop();
    [[nodiscard]] const Ledger& ledger() const { return ledger_; }
    /// See `Profile::notes`.
    [[nodiscard]] std::vector<std::string> notes() const;

    void attach(runtime::World& world) override;
    void instrument(runtime::World& world) override;
    void leave_if_stopped() override;
    void forget_world() override { session_ = nullptr; }
    void begin(runtime::Phase phase) override;
    void end_phase() override;
    void call(std::uint32_t routine) override { ledger_.begin(zone_of(routine), Way::called); }
    void leave_routine() override { ledger_.end_if(Way::called); }
    void call_inlined(std::uint32_t routine) override { ledger_.begin(zone_of(routine), Way::inlined); }
    void leave_inlined() override { ledger_.end_if(Way::inlined); }

private:
    static constexpr std::uint32_t not_looked_up = none - 1;

    /// What `World::code` leads to in the place of a routine's code.
    struct Door {
        WorldProbe* probe;
        runtime::Code code;
        std::uint32_t routine;
        core::RoutineKind kind;
        bool is_generated;
        std::uint32_t state = none;  ///< For a state's handler or `exit`, its body.
    };

    static detail::Flow enter(detail::Context* level, const void* door, detail::Instance* self, void* argument);
    static bool begin_native(detail::Context& level, std::uint64_t site);
    static void end_native(detail::Context& level);
    static bool call_extern(detail::Context& level, std::uint32_t index, Entity me, void** values);
    static WorldProbe& of(const detail::Context& level);

    void forget_numbers(const core::Description& description);
    void put_doors(runtime::World& world);
    void begin_entry(const Door& door, const detail::Context* level, void* argument);
    /// Opens the zones of a frame and its callers, outermost first.
    void begin_around(const detail::Frame* frame);
    void check_for_zones();
    std::uint32_t zone_of(std::uint32_t routine) {
        std::uint32_t& zone = routine_zones_[routine];
        return zone != not_looked_up ? zone : zone = look_up_routine(routine);
    }
    std::uint32_t look_up_routine(std::uint32_t index);
    std::uint32_t extern_zone(std::uint32_t index);

    embed::Session* session_;  ///< Null once it has left the world, or that has ended.
    Ledger ledger_;
    std::vector<Door> doors_;
    std::vector<std::uint32_t> routine_zones_;
    std::vector<std::uint32_t> extern_zones_;
    std::vector<std::uint32_t> phase_zones_;
    std::vector<std::uint32_t> callers_;
    std::size_t step_depth_ = 0;  ///< The ledger's, outside the running step. 0 without one.
    /// Generated code has been entered through its door, and its own zone, if it has one, is the next to begin.
    bool awaits_native_zone_ = false;
    bool lacks_native_zones_ = false;
    bool was_debugged_ = false;
};

}  // namespace migoi::profiling
