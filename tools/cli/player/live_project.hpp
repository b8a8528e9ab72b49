// A run whose scripts and map are taken up again when their files change, for `migoi play`.
#pragma once
#include <future>

#include "cli/stage.hpp"
#include "driver/hot_scripts.hpp"
#include "player/workshop/workshop.hpp"

namespace migoi::cli {

class LiveProject : public player::Project {
public:
    /// Takes the files as they are now for what will run. It keeps the request's rank in step with the world's.
    LiveProject(WorldRequest& request, Console console);

    Status start(const driver::ProgramPointer& program);

    [[nodiscard]] driver::Run& run() { return *run_; }
    [[nodiscard]] Stage& stage() { return stage_; }
    [[nodiscard]] driver::FaultLog& faults() { return faults_; }

    World& world() override { return run_->game(); }
    Result<player::Requests> step(const player::Input& input) override;
    Status restart() override;
    Status set_rank(float rank) override;
    Status paint(player::Painter& painter, int scale) override;
    player::News take_up_edits() override;
    std::vector<std::string> take_faults() override { return std::exchange(new_faults_, {}); }
    [[nodiscard]] bool is_building() const override { return is_building_; }
    Status change_back_end() override;

private:
    Status tidy_pattern();
    void watch_scripts();
    void take_up_scripts(player::News& news);
    void take_up_map(player::News& news);
    [[nodiscard]] std::vector<driver::FileStamp> map_stamps() const;
    void tell(player::News& news, const std::string& notice) const;

    WorldRequest& request_;
    Console console_;
    driver::FaultLog faults_;
    std::vector<std::string> new_faults_;
    Stage stage_;
    std::optional<driver::Run> run_;
    std::int64_t steps_ = 0;
    std::unique_ptr<driver::HotScripts> edits_;
    std::vector<std::future<void>> retiring_;  ///< Earlier `edits_`, which wait for their builds.
    bool is_building_;
    std::string script_errors_;
    std::string map_errors_;
    std::vector<driver::FileStamp> map_as_read_;
    std::vector<driver::FileStamp> map_as_last_seen_;
};

}  // namespace migoi::cli
