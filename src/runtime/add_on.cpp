#include "runtime/add_on.hpp"

#include "core/add_on.hpp"
#include "runtime/interpreted.hpp"
#include "runtime/mixed_code.hpp"

namespace migoi::runtime {
namespace {

using core::Description;
using core::none;
using detail::Config;

/// Fills the places in `whole` that have no code yet.
void take_code(const Program& part, const std::shared_ptr<const Description>& description, Backend& whole) {
    const Backend& backend = part.backend();
    const core::Renumbering to(part.description(), *description);
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine) {
        const std::uint32_t place = to.routines[routine];
        if (place == none || backend.code[routine].entry == nullptr || whole.code[place].entry != nullptr) continue;
        whole.code[place] = backend.code[routine];
        whole.origins[place] = backend.origin(routine);
        whole.origins[place].link_map += static_cast<std::uint32_t>(whole.link_maps.size());
    }
    for (core::LinkMap& map : map_links(backend.link_maps, to, *description)) whole.link_maps.push_back(std::move(map));
    for (const InterpretedCode::Pointer& code : backend.interpreted)
        whole.interpreted.push_back(code->renumbered(description, to, whole.code));
    whole.bytes_per_level = std::max(whole.bytes_per_level, backend.bytes_per_level);
    if (backend.config == Config::final) whole.config = Config::final;
}

/// The final configuration leaves `debug` code out, which a module in another one may still reach.
std::vector<std::string> find_left_out(const Program& base, const Program& add_on, const Description& all,
                                       const Backend& whole) {
    std::vector<std::string> misfits;
    const auto report = [&](const std::string& name) {
        misfits.push_back("the final configuration leaves out `" + name + "`, which another configuration uses");
    };
    const auto lacks_code = [&](std::uint32_t routine) { return whole.code[routine].entry == nullptr; };
    const auto is_needed = [&](const std::string& tag) {
        return !add_on.is_final() && core::has_tag(add_on.description().add_on.used, tag);
    };
    for (std::uint32_t routine = 0; routine < all.routines.size(); ++routine) {
        if (lacks_code(routine) && is_needed(core::tag::routine(all.routines[routine].key)))
            report(all.routines[routine].key);
    }
    for (const core::ModelInfo& model : all.models) {
        const bool is_left_out =
            model.is_debug && base.is_final() && !core::brings(add_on.description(), core::tag::type(model.name));
        if (is_left_out && is_needed(core::tag::spawn(model.name))) report(model.name);
        if (model.is_debug || model.base == none) continue;
        const std::vector<std::uint32_t>& inherited = all.models[model.base].overrides;
        for (std::size_t slot = 0; slot < inherited.size(); ++slot) {
            if (lacks_code(model.overrides[slot]) && !lacks_code(inherited[slot]))
                report(all.routines[model.overrides[slot]].key);
        }
    }
    return misfits;
}

Error refusal(const Description& add_on, const std::vector<std::string>& misfits) {
    std::string message;
    for (const std::string& misfit : misfits)
        message += (message.empty() ? "error: the add-on `" : "\nerror: the add-on `") + add_on.modules.back().name +
                   "` does not fit: " + misfit;
    return Error{message};
}

}  // namespace

Result<std::shared_ptr<const Program>> with_add_on(const Program& base, const Program& add_on) {
    const Description& own = add_on.description();
    if (!core::is_add_on(own)) return Error{"the module is no add-on: it has no `migoi.module` that names a `base`"};
    if (const auto misfits = core::find_misfits(base.description(), own); !misfits.empty())
        return refusal(own, misfits);

    auto description = std::make_shared<const Description>(core::merge(base.description(), own));
    Backend whole{.config = base.backend().config};
    whole.code.resize(description->routines.size());
    whole.origins.resize(description->routines.size());
    take_code(base, description, whole);
    take_code(add_on, description, whole);
    if (const auto misfits = find_left_out(base, add_on, *description, whole); !misfits.empty())
        return refusal(own, misfits);
    whole.owner = both_owners(base.backend(), add_on.backend());
    return std::make_shared<const Program>(std::move(description), std::move(whole));
}

}  // namespace migoi::runtime
