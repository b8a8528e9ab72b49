#include "runtime/profile/ledger.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace migoi::profiling {
namespace {

using Kind = Zone::Kind;

bool is_script(Kind kind) { return kind != Kind::game && kind != Kind::runtime; }

std::int64_t steady_time() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void add_times(FrameWindow& sum, const FrameWindow& part) {
    sum.in_scripts += part.in_scripts;
    sum.in_game += part.in_game;
    sum.in_runtime += part.in_runtime;
}

void add_frame(ZoneCost& sum, const ZoneCost& frame, std::int32_t number) {
    sum.calls += frame.calls;
    sum.resumes += frame.resumes;
    sum.total += frame.total;
    sum.own += frame.own;
    sum.in_game += frame.in_game;
    if (frame.total <= sum.worst) return;
    sum.worst = frame.total;
    sum.worst_frame = number;
}

}  // namespace

std::uint32_t Ledger::zone_for(const std::string& key, Zone zone, std::uint32_t model) {
    // An edit may turn a function into a task, and keep its key.
    const std::string whole_key = static_cast<char>(zone.kind) + key;
    const auto [found, is_new] = numbers_.try_emplace(whole_key, static_cast<std::uint32_t>(zones_.size()));
    if (is_new) {
        accounts_.push_back({zone.kind, model});
        zones_.push_back(std::move(zone));
    } else {
        zones_[found->second].line = zone.line;
    }
    return found->second;
}

void Ledger::begin(std::uint32_t zone, Way way) {
    const Open& outer = stack_.back();
    const bool is_in_focus = focus_ == none || zone == focus_ || outer.zone != none;
    const bool is_seen = zone != none && is_in_focus && !is_closed_;
    if (is_seen && !(outer.is_seen && outer.way == Way::around)) read_clock();
    Open& entry = stack_.emplace_back(Open(outer));
    entry.way = way;
    entry.is_seen = is_seen;
    if (is_seen) open_zone(entry, zone);
}

void Ledger::open_zone(Open& entry, std::uint32_t zone) {
    Account& account = touch(zone);
    ++account.open;
    if (entry.way != Way::around) {
        const auto count = entry.way == Way::resumed ? &ZoneCost::resumes : &ZoneCost::calls;
        ++(account.frame.*count);
        if (account.model != none) ++(touch(account.model).frame.*count);
    }
    const std::uint32_t node = entry.is_cut ? none : tree_.child(entry.node, zone);
    entry.is_cut = node == none;
    if (!entry.is_cut) entry.node = node;
    if (account.model != none) entry.model = account.model;
    entry.culprit = culprit_for(entry, zone);
    entry.span = log_.begin({.start = now_, .zone = zone, .depth = entry.depth++}, account.kind == Kind::runtime);
    entry.zone = zone;
    entry.start = now_;
    entry.game_time_at_start = game_time_;
    if (options_.on_begin) options_.on_begin(zones_[zone]);
}

std::uint32_t Ledger::culprit_for(const Open& outer, std::uint32_t zone) const {
    const bool is_in_script = outer.culprit != none && is_script(accounts_[outer.culprit].kind);
    return is_in_script && accounts_[zone].kind != Kind::state ? outer.culprit : zone;
}

void Ledger::end_down_to(std::size_t depth) {
    for (bool has_read_clock = false; stack_.size() > depth; stack_.pop_back()) {
        if (!stack_.back().is_seen) continue;
        if (!std::exchange(has_read_clock, true)) read_clock();
        close_zone(stack_.back());
    }
}

void Ledger::end_phase() {
    std::size_t phase = stack_.size() - 1;
    while (stack_[phase].way != Way::phase) --phase;
    end_down_to(phase);
}

void Ledger::close_zone(const Open& entry) {
    Account& account = accounts_[entry.zone];
    if (--account.open == 0 && account.kind != Kind::runtime) {
        account.frame.total += now_ - entry.start;
        account.frame.in_game += game_time_ - entry.game_time_at_start;
    }
    log_.end(entry.span, now_);
    if (options_.on_end) options_.on_end(zones_[entry.zone]);
}

void Ledger::read_clock() {
    const std::int64_t before = now_;
    now_ = std::max(before, options_.clock ? options_.clock() : steady_time());
    if (stack_.back().zone != none) book(stack_.back(), now_ - before);
}

void Ledger::book(const Open& top, std::int64_t time) {
    Account& account = accounts_[top.zone];
    account.frame.own += time;
    accounts_[top.culprit].blame += time;
    tree_.add_time(top.node, time);
    if (account.kind == Kind::runtime) {
        account.frame.total += time;
        frame_.in_runtime += time;
        return;
    }
    const bool is_game = account.kind == Kind::game;
    (is_game ? frame_.in_game : frame_.in_scripts) += time;
    if (is_game) game_time_ += time;
    if (top.model == none) return;
    ZoneCost& model = touch(top.model).frame;
    model.total += time;
    if (is_game) model.in_game += time;
    if (account.model == top.model) model.own += time;
}

Ledger::Account& Ledger::touch(std::uint32_t zone) {
    Account& account = accounts_[zone];
    if (!std::exchange(account.is_touched, true)) touched_.push_back(zone);
    return account;
}

void Ledger::begin_step(std::int32_t frame) {
    frame_.first_frame = frame;
    log_.begin_step(frame);
}

bool Ledger::add_frame_to(FrameWindow& window) const {
    add_times(window, frame_);
    if (window.frames++ == 0) window.first_frame = window.worst_frame = frame_.first_frame;
    if (frame_.total() <= window.worst) return false;
    const auto name_of_highest = [&](auto time_of) {
        return zones_[std::ranges::max(touched_, {}, [&](std::uint32_t zone) { return time_of(accounts_[zone]); })]
            .name;
    };
    window.worst = frame_.total();
    window.worst_frame = frame_.first_frame;
    window.culprit = name_of_highest([](const Account& account) { return account.blame; });
    window.hot_spot =
        name_of_highest([](const Account& account) { return account.kind != Kind::model ? account.frame.own : 0; });
    return true;
}

void Ledger::end_frame() {
    add_frame_to(window_);
    log_.end_frame(add_frame_to(run_));
    for (const std::uint32_t zone : touched_) {
        Account& account = accounts_[zone];
        add_frame(account.window, account.frame, frame_.first_frame);
        add_frame(account.run, account.frame, frame_.first_frame);
        account.frame = {};
        account.blame = 0;
        account.is_touched = false;
    }
    touched_.clear();
    frame_ = {.first_frame = frame_.first_frame + 1};
    if (window_.frames == options_.frames_per_window) end_window();
}

void Ledger::end_window() {
    for (Account& account : accounts_) account.last_window = std::exchange(account.window, {});
    if (windows_.size() == most_windows) windows_.pop_front();
    windows_.push_back(std::exchange(window_, {}));
}

Profile Ledger::profile_of(FrameWindow whole, const std::function<ZoneCost(const Account&)>& cost_of) const {
    Profile profile{std::move(whole)};
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
        ZoneCost cost = cost_of(accounts_[zone]);
        if (cost.calls == 0 && cost.resumes == 0 && cost.total == 0) continue;
        cost.zone = zones_[zone];
        profile.zones.push_back(std::move(cost));
    }
    std::ranges::stable_sort(profile.zones, std::greater(), &ZoneCost::total);
    return profile;
}

Profile Ledger::whole_run() const {
    FrameWindow whole = run_;
    add_times(whole, frame_);
    return profile_of(std::move(whole), [&](const Account& account) {
        ZoneCost sum = account.run;
        add_frame(sum, account.frame, frame_.first_frame);
        return sum;
    });
}

Profile Ledger::last_window() const {
    return profile_of(windows_.empty() ? FrameWindow{} : windows_.back(), &Account::last_window);
}

std::vector<FrameWindow> Ledger::windows() const {
    std::vector<FrameWindow> all(windows_.begin(), windows_.end());
    if (window_.frames != 0) all.push_back(window_);
    if (all.size() > most_windows) all.erase(all.begin());
    return all;
}

}  // namespace migoi::profiling
