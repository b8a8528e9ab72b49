// The game's side of the AI scene: walls on a grid of tiles, and bodies in a coarser grid.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <migoi/vec.hpp>

namespace scene {

using migoi::Vec2;

inline float distance_squared(Vec2 a, Vec2 b) {
    const Vec2 gap = b - a;
    return gap.x * gap.x + gap.y * gap.y;
}

/// What the actors may ask. Bodies are numbered from 0, in the order they are added.
class Physics {
public:
    virtual ~Physics() = default;
    virtual int add_body(Vec2 at) = 0;
    virtual Vec2 move_body(int body, Vec2 step) = 0;
    /// Gives the number of bodies, which `overlapped` lists until the next query.
    virtual int overlap(Vec2 centre, float radius) = 0;
    virtual int overlapped(int index) = 0;
    /// The distance to the first wall, or `range`.
    virtual float ray_cast(Vec2 from, Vec2 direction, float range) = 0;
    virtual bool is_visible(Vec2 from, Vec2 to) = 0;
};

class Level final : public Physics {
public:
    /// A square town with about eight tiles for each of its `population`.
    explicit Level(int population)
        : cells_across_(static_cast<int>(std::sqrt(population * 8.0)) / cell_size + 2),
          size_(cells_across_ * cell_size),
          cells_(static_cast<std::size_t>(cells_across_ * cells_across_)) {
        for (int y = 0; y < size_; ++y) {
            for (int x = 0; x < size_; ++x)
                walls_.push_back(x == 0 || y == 0 || x == size_ - 1 || y == size_ - 1 || random_below(12) == 0);
        }
    }

    Vec2 open_spot() {
        while (true) {
            const Vec2 at{static_cast<float>(random_below(size_)) + 0.5F,
                          static_cast<float>(random_below(size_)) + 0.5F};
            if (!is_wall(at)) return at;
        }
    }

    int add_body(Vec2 at) override {
        const auto body = static_cast<int>(places_.size());
        places_.push_back(at);
        cell_at(at).push_back(body);
        return body;
    }

    Vec2 move_body(int body, Vec2 step) override {
        Vec2& at = places_[static_cast<std::size_t>(body)];
        std::vector<int>& from = cell_at(at);
        if (!is_wall({at.x + step.x, at.y})) at.x += step.x;
        if (!is_wall({at.x, at.y + step.y})) at.y += step.y;
        if (std::vector<int>& to = cell_at(at); &to != &from) {
            std::erase(from, body);
            to.push_back(body);
        }
        return at;
    }

    int overlap(Vec2 centre, float radius) override {
        found_.clear();
        for (int y = cell_of(centre.y - radius); y <= cell_of(centre.y + radius); ++y) {
            for (int x = cell_of(centre.x - radius); x <= cell_of(centre.x + radius); ++x) {
                for (const int body : cell(x, y)) {
                    if (distance_squared(centre, places_[static_cast<std::size_t>(body)]) <= radius * radius)
                        found_.push_back(body);
                }
            }
        }
        return static_cast<int>(found_.size());
    }

    int overlapped(int index) override { return found_.at(static_cast<std::size_t>(index)); }

    float ray_cast(Vec2 from, Vec2 direction, float range) override {
        Axis x(from.x, direction.x);
        Axis y(from.y, direction.y);
        while (true) {
            const float reached = x.next < y.next ? x.advance() : y.advance();
            if (reached >= range) return range;
            if (is_wall(x.tile, y.tile)) return reached;
        }
    }

    bool is_visible(Vec2 from, Vec2 to) override { return ray_cast(from, to - from, 1) >= 1; }

private:
    static constexpr int cell_size = 8;

    /// A ray's way through the tiles, in one dimension.
    struct Axis {
        Axis(float from, float direction) : tile(static_cast<int>(from)), step(direction < 0 ? -1 : 1) {
            const float inside = from - static_cast<float>(tile);
            per_tile = 1 / std::max(std::abs(direction), 1e-9F);
            next = (direction < 0 ? inside : 1 - inside) * per_tile;
        }
        float advance() {
            const float reached = next;
            tile += step;
            next += per_tile;
            return reached;
        }

        int tile;
        int step;
        float per_tile;
        float next;
    };

    int random_below(int count) {
        seed_ = seed_ * 1664525 + 1013904223;
        return static_cast<int>(seed_ >> 8) % count;
    }
    static std::size_t place_of(int x, int y, int across) {
        const int place = y * across + x;
        return static_cast<std::size_t>(place);
    }
    [[nodiscard]] bool is_wall(int x, int y) const { return walls_[place_of(x, y, size_)] != 0; }
    [[nodiscard]] bool is_wall(Vec2 at) const { return is_wall(static_cast<int>(at.x), static_cast<int>(at.y)); }
    [[nodiscard]] int cell_of(float at) const {
        return std::clamp(static_cast<int>(at) / cell_size, 0, cells_across_ - 1);
    }
    std::vector<int>& cell(int x, int y) { return cells_[place_of(x, y, cells_across_)]; }
    std::vector<int>& cell_at(Vec2 at) { return cell(cell_of(at.x), cell_of(at.y)); }

    int cells_across_;
    int size_;
    std::uint32_t seed_ = 1;
    std::vector<std::uint8_t> walls_;
    std::vector<Vec2> places_;
    std::vector<std::vector<int>> cells_;
    std::vector<int> found_;
};

/// Every answer of a run, in order. A number that is whole fits a `float` here.
using Answers = std::vector<float>;

class Recorder final : public Physics {
public:
    Recorder(Level& level, Answers& answers) : level_(level), answers_(answers) {}

    int add_body(Vec2 at) override { return note(level_.add_body(at)); }
    Vec2 move_body(int body, Vec2 step) override {
        const Vec2 at = level_.move_body(body, step);
        return {note(at.x), note(at.y)};
    }
    int overlap(Vec2 centre, float radius) override { return note(level_.overlap(centre, radius)); }
    int overlapped(int index) override { return note(level_.overlapped(index)); }
    float ray_cast(Vec2 from, Vec2 direction, float range) override {
        return note(level_.ray_cast(from, direction, range));
    }
    bool is_visible(Vec2 from, Vec2 to) override { return note(level_.is_visible(from, to)); }

private:
    template <class T>
    T note(T answer) {
        answers_.push_back(static_cast<float>(answer));
        return answer;
    }

    Level& level_;
    Answers& answers_;
};

/// Gives the recorded answers and does no work, so that a run on it takes the time of the actors' own code.
class Playback final : public Physics {
public:
    explicit Playback(const Answers& answers) : answers_(answers) {}

    int add_body(Vec2 /*at*/) override { return static_cast<int>(next()); }
    Vec2 move_body(int /*body*/, Vec2 /*step*/) override { return {next(), next()}; }
    int overlap(Vec2 /*centre*/, float /*radius*/) override { return static_cast<int>(next()); }
    int overlapped(int /*index*/) override { return static_cast<int>(next()); }
    float ray_cast(Vec2 /*from*/, Vec2 /*direction*/, float /*range*/) override { return next(); }
    bool is_visible(Vec2 /*from*/, Vec2 /*to*/) override { return next() != 0; }

private:
    float next() { return answers_.at(read_++); }

    const Answers& answers_;
    std::size_t read_ = 0;
};

}  // namespace scene
