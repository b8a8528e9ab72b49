// Changes one part of a record, which it finds by the `visit` that also writes the record.
#pragma once
#include <array>
#include <limits>

#include "fuzz/target.hpp"
#include "runtime/live/records.hpp"

namespace migoi::fuzz {

template <class Number>
void mutate_number(Number& number, Dice& dice) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (std::is_floating_point_v<Number>) {
        constexpr std::array<Number, 8> edges{
            0, -1, 1, Number{0.05F}, Number{1e38F}, Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
        number = dice.any_of(edges);
    } else {
        const auto bits = static_cast<std::uint64_t>(number);  // NOLINT(bugprone-signed-char-misuse): it is a number
        const std::array<std::uint64_t, 8> choices{0,
                                                   bits + 1,
                                                   bits - 1,
                                                   dice.below(4),
                                                   dice.below(40),
                                                   0 - bits,
                                                   (std::uint64_t{1} << dice.below(64)) - dice.below(2),
                                                   static_cast<std::uint64_t>(Limits::max()) - dice.below(3)};
        number = static_cast<Number>(dice.any_of(choices));
    }
}

template <class Item>
void mutate_list(std::vector<Item>& items, Dice& dice) {
    if (items.empty()) return items.resize(1);
    const auto any_place = [&] { return items.begin() + static_cast<std::ptrdiff_t>(dice.below(items.size())); };
    Item copy = dice.any_of(items);
    switch (dice.below(4)) {
        case 0: items.erase(any_place()); break;
        case 1: items.insert(dice.one_in(2) ? items.end() : any_place(), std::move(copy)); break;
        case 2: *any_place() = std::move(copy); break;
        default: std::iter_swap(any_place(), dice.one_in(2) ? items.begin() : items.end() - 1);
    }
}

class RecordMutator {
public:
    template <class Record>
    static void mutate(Record& record, Dice& dice) {
        RecordMutator mutator(dice);
        mutator(record);
        dice.any_of(mutator.changes_)();
    }

    template <class... Parts>
    void operator()(Parts&... parts) {
        (add(parts), ...);
    }

private:
    explicit RecordMutator(Dice& dice) : dice_(dice) {}

    void add(bool& truth) {
        changes_.emplace_back([&] { truth = !truth; });
    }

    /// It is a name, or encoded values.
    void add(std::string& text) {
        texts_.push_back(&text);
        const auto change = [&] {
            if (dice_.one_in(4)) {
                text = *dice_.any_of(texts_);
            } else if (!text.empty() && !dice_.one_in(4)) {
                mutate_number(dice_.any_of(text), dice_);
            } else {
                dice_.mutate_bytes(text);
            }
        };
        changes_.insert(changes_.end(), 1 + std::min<std::size_t>(text.size() / 4, 4), change);
    }

    template <class Item>
    void add(std::vector<Item>& items) {
        changes_.insert(changes_.end(), 1 + items.size() / 2, [&] { mutate_list(items, dice_); });
        for (Item& item : items) add(item);
    }

    template <class Part>
    void add(Part& part) {
        if constexpr (std::is_class_v<Part>) {
            part.visit(*this);
        } else if constexpr (std::is_enum_v<Part>) {
            static constexpr auto all = runtime::live::saved_values_of(Part{});
            changes_.emplace_back([&] { part = dice_.any_of(all); });
        } else {
            changes_.emplace_back([&] { mutate_number(part, dice_); });
        }
    }

    Dice& dice_;
    std::vector<std::function<void()>> changes_;
    std::vector<const std::string*> texts_;
};

}  // namespace migoi::fuzz
