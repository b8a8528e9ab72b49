// scene.migoi, written by hand: virtual functions, a `switch` over the state, and casts that test a tag.
#pragma once
#include <memory>

#include "scene_level.hpp"

namespace scene {

class Actor;

enum class Kind : std::uint8_t { crate, civilian, monster, soldier, medic };

struct Thing {
    Thing(Kind own_kind, Vec2 place) : kind(own_kind), at(place) {}
    virtual ~Thing() = default;

    Kind kind;
    Vec2 at;
};

struct Town {
    explicit Town(Physics& level) : physics(level) {}

    void place(int number, Vec2 at);
    void step();
    [[nodiscard]] int checksum() const;

    Physics& physics;
    std::vector<std::unique_ptr<Thing>> things;  ///< By body.
    std::vector<Actor*> actors;
    int frame = 0;
    int hits = 0;
    int downs = 0;
    int rescues = 0;
};

inline Vec2 normalize(Vec2 v) {
    const float size = std::sqrt(v.x * v.x + v.y * v.y);
    return size == 0 ? Vec2{} : v / size;
}

class Actor : public Thing {
public:
    Actor(Town& town, Vec2 place, Kind own_kind = Kind::civilian)
        : Thing(own_kind, place), town_(town), body_(town.physics.add_body(place)) {}

    void update() {
        if (wake_ > town_.frame) return;
        switch (state_) {
            case State::roam: return roam();
            case State::react: return has_lost_other() ? go(State::roam) : react();
            case State::fall: ++town_.downs; return sleep(90, State::get_up);
            case State::get_up: hp = 100; return go(State::roam);
            case State::reload: return sleep(20, State::reloaded);
            case State::reloaded: reload(); return go(State::roam);
        }
    }

    void hit(int damage) {
        if (hp <= 0) return;
        ++town_.hits;
        hp -= absorb(damage);
        if (hp <= 0) go(State::fall);
    }

    int hp = 100;

protected:
    enum class State : std::uint8_t { roam, react, fall, get_up, reload, reloaded };

    [[nodiscard]] virtual float speed() const { return 0.05F; }
    [[nodiscard]] virtual int absorb(int damage) const { return damage; }
    [[nodiscard]] virtual bool cares_about(const Actor& seen) const {
        return seen.kind == Kind::monster && seen.hp > 0;
    }
    virtual void reload() {}
    virtual void react() {
        heading_ = normalize(at - other_->at + heading_ * 4);
        walk();
    }

    void go(State next) {
        state_ = next;
        wake_ = due_ = 0;
    }

    bool every(int frames) {
        if (town_.frame < due_) return false;
        due_ = town_.frame + frames;
        return true;
    }

    bool has_closed_in(float reach) {
        if (distance_squared(at, other_->at) <= reach * reach) return true;
        heading_ = normalize(other_->at - at);
        at = town_.physics.move_body(body_, heading_ * speed());
        return false;
    }

    Town& town_;
    Actor* other_ = nullptr;

private:
    static constexpr float sight = 5;

    void sleep(int frames, State then) {
        state_ = then;
        wake_ = town_.frame + frames;
    }

    void roam() {
        if (every(4)) {
            other_ = look_around();
            if (other_ != nullptr) return go(State::react);
        }
        walk();
    }

    Actor* look_around() {
        Physics& physics = town_.physics;
        Actor* nearest = nullptr;
        float least = sight * sight;
        for (int i = 0, count = physics.overlap(at, sight); i < count; ++i) {
            Thing& thing = *town_.things[static_cast<std::size_t>(physics.overlapped(i))];
            if (thing.kind == Kind::crate) continue;
            auto& seen = static_cast<Actor&>(thing);
            if (!cares_about(seen)) continue;
            const float gap = distance_squared(at, seen.at);
            if (gap < least && physics.is_visible(at, seen.at)) {
                least = gap;
                nearest = &seen;
            }
        }
        return nearest;
    }

    bool has_lost_other() {
        return !cares_about(*other_) || distance_squared(at, other_->at) > 49 ||
               !town_.physics.is_visible(at, other_->at);
    }

    void walk() {
        Physics& physics = town_.physics;
        if (physics.ray_cast(at, heading_, 1.5F) < 1.5F) {
            const Vec2 left{heading_.y, -heading_.x};
            const float room_on_left = physics.ray_cast(at, left, 4);
            heading_ = normalize(heading_ + (room_on_left >= physics.ray_cast(at, -left, 4) ? left : -left));
        }
        at = physics.move_body(body_, heading_ * speed());
    }

    Vec2 heading_{0.6F, 0.8F};
    int body_;
    int wake_ = 0;
    int due_ = 0;
    State state_ = State::roam;
};

class Soldier : public Actor {
public:
    Soldier(Town& town, Vec2 place, Kind own_kind = Kind::soldier) : Actor(town, place, own_kind) {}

private:
    [[nodiscard]] float speed() const override { return 0.07F; }
    [[nodiscard]] int absorb(int damage) const override { return damage - 4; }
    void reload() override { rounds_ = 6; }
    void react() override {
        if (!has_closed_in(4) || !every(6)) return;
        other_->hit(9);
        if (--rounds_ == 0) go(State::reload);
    }

    int rounds_ = 6;
};

class Medic final : public Soldier {
public:
    Medic(Town& town, Vec2 place) : Soldier(town, place, Kind::medic) {}

private:
    [[nodiscard]] bool cares_about(const Actor& seen) const override {
        return Soldier::cares_about(seen) || (&seen != this && seen.hp > 0 && seen.hp < 60);
    }
    void react() override {
        if (!has_closed_in(1)) return;
        if (other_->kind == Kind::monster) return other_->hit(2);
        other_->hp += 2;
        ++town_.rescues;
    }
};

class Monster final : public Actor {
public:
    Monster(Town& town, Vec2 place) : Actor(town, place, Kind::monster) {}

private:
    [[nodiscard]] float speed() const override { return hp < 40 ? 0.04F : 0.09F; }
    [[nodiscard]] bool cares_about(const Actor& seen) const override {
        return seen.kind != Kind::monster && seen.hp > 0;
    }
    void react() override {
        if (has_closed_in(1) && every(10)) other_->hit(other_->kind >= Kind::soldier ? 14 : 25);
    }
};

inline void Town::place(int number, Vec2 at) {
    switch (number % 10) {
        case 0:
        case 1:
            physics.add_body(at);
            things.push_back(std::make_unique<Thing>(Kind::crate, at));
            return;
        case 2:
        case 3: things.push_back(std::make_unique<Soldier>(*this, at)); break;
        case 4: things.push_back(std::make_unique<Medic>(*this, at)); break;
        case 5: things.push_back(std::make_unique<Monster>(*this, at)); break;
        default: things.push_back(std::make_unique<Actor>(*this, at));
    }
    actors.push_back(static_cast<Actor*>(things.back().get()));
}

inline void Town::step() {
    for (Actor* actor : actors) actor->update();
    ++frame;
}

inline int Town::checksum() const {
    int sum = (hits + downs * 7 + rescues * 13) % 1000003;
    for (const Actor* actor : actors)
        sum =
            (sum * 31 + actor->hp + static_cast<int>(actor->at.x * 64) + static_cast<int>(actor->at.y * 64)) % 1000003;
    return sum;
}

}  // namespace scene
