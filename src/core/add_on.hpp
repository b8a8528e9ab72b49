// The tags in an `AddOnInfo`, which the compiler writes and the loader reads. Packages store them, so they never
// change.
#pragma once
#include <algorithm>

#include "core/description.hpp"

namespace migoi::core {

inline bool is_add_on(const Description& description) { return !description.add_on.own.empty(); }

inline bool has_tag(const std::vector<std::string>& tags, const std::string& tag) {
    return std::ranges::binary_search(tags, tag);
}

/// Whether the add-on has the code or the declaration of a file or type, rather than a base.
inline bool brings(const Description& add_on, const std::string& tag) {
    return has_tag(add_on.add_on.own, tag) || has_tag(add_on.add_on.shared, tag);
}

}  // namespace migoi::core

namespace migoi::core::tag {

inline std::string file(const std::string& name) { return "file " + name; }
inline std::string type(const std::string& name) { return "type " + name; }
inline std::string routine(const std::string& key) { return "routine " + key; }
inline std::string external(const std::string& signature) { return "extern " + signature; }
inline std::string variable(const std::string& model, const std::string& name) {
    return "variable " + model + "." + name;
}
inline std::string global(const std::string& file, const std::string& name) { return "global " + file + ":" + name; }

/// The add-on calls this very version of a routine that can be overridden.
inline std::string super(const std::string& key) { return "super " + key; }
/// The add-on makes instances of the model, so it calls that model's defaults and `init` itself.
inline std::string spawn(const std::string& model) { return "spawn " + model; }

}  // namespace migoi::core::tag
