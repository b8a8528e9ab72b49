// Lays a module out: a header and a source for each script file, a header for each model, and `module.cpp`.
//
// No file's text depends on a routine's body but that of the routine's own source. `module.cpp` lists the files.
#include "compiler/cpp/generate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <migoi/detail/module.hpp>

#include "compiler/cpp/declarations.hpp"
#include "compiler/cpp/extern_header.hpp"
#include "compiler/cpp/extern_source.hpp"
#include "compiler/cpp/sections.hpp"
#include "compiler/cpp/source_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/graph.hpp"
#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler::cpp {
namespace {

class ModuleWriter {
public:
    ModuleWriter(const ir::Program& program, const core::Description& description, const std::string& name,
                 std::string_view banner)
        : program_(program),
          name_(name),
          banner_(banner),
          names_(program, name),
          parts_(program, description),
          space_("migoi::scripts::" + names_.module) {
        for (const ir::File& file : program.files) {
            for (const ir::Routine* routine : file.routines) {
                if (routine->outer == nullptr) declared_[owner(&file, routine->model)].push_back(routine);
            }
        }
    }

    std::vector<GeneratedFile> write() {
        std::vector<ir::Edge> embeds;
        for (const ir::File& file : program_.files) {
            for (const ir::File* other : files_embedded_in(file)) embeds.push_back({file.index, other->index});
        }
        ir::for_each_component({program_.files.size(), embeds}, [&](ir::Nodes group) { write_file_headers(group); });
        for (const ir::Model* model : program_.models) write_model_header(*model);
        for (const ir::File& file : program_.files) write_source(file);
        if (std::ranges::any_of(program_.models, ir::is_written_by_hand_here)) write_extern_models();
        write_module();
        return std::move(files_);
    }

private:
    static const void* owner(const ir::File* file, const ir::Model* model) {
        return model != nullptr ? static_cast<const void*>(model) : file;
    }

    [[nodiscard]] std::string banner(const std::string& origin) const {
        std::string text;
        for (std::string_view rest = banner_; !rest.empty();) {
            std::string line(rest.substr(0, rest.find('\n')));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            replace_every(line, banner_source, origin);
            text += comment(line) + "\n";
        }
        return text;
    }

    /// Begins a file with its banner and includes. `script` is null for `module.cpp`.
    GeneratedFile& begin(const std::string& path, const ir::File* script, const std::set<std::string>& headers) {
        std::string up;
        for (auto folders = std::ranges::count(path, '/'); folders > 0; --folders) up += "../";
        std::string text = banner(script != nullptr ? script->name : "all of the module's scripts");
        if (path.ends_with(".hpp")) text += "#pragma once\n";
        if (path.ends_with(".hpp") || headers.empty()) text += "#include <migoi/detail/script.hpp>\n";
        for (const std::string& header : headers) text += fmt::format("#include \"{}{}\"\n", up, header);
        return files_.emplace_back(GeneratedFile{.path = path,
                                                 .text = text + "\n",
                                                 .script = script != nullptr ? script->path : "",
                                                 .includes = {headers.begin(), headers.end()}});
    }

    [[nodiscard]] std::string header_body(const std::map<std::string_view, const ir::Type*>& mentioned,
                                          const Sections& sections) const {
        return in_namespace(
            space_, "using namespace migoi::lib;\n\n" + forward_declarations(names_, mentioned) + sections.text());
    }

    /// Files whose types contain one another share the header of the first by name.
    void write_file_headers(ir::Nodes group) {
        std::vector<const ir::File*> members;
        std::unordered_map<const ir::File*, FileContext> contexts;
        for (const std::uint32_t index : group) {
            const ir::File* file = members.emplace_back(&program_.files[index]);
            contexts.try_emplace(file, names_, *file, nullptr);
        }
        std::ranges::sort(members, {}, &ir::File::name);
        std::vector<const ir::Type*> types;
        for (const ir::File* file : members) types.insert(types.end(), file->types.begin(), file->types.end());
        std::ranges::stable_sort(types, {}, &ir::Type::depth);

        Sections sections;
        for (const ir::Type* type : types)
            sections.add(names_.of(type->file).space, type_definition(*type, contexts.at(type->file)));
        std::set<std::string> headers;
        std::map<std::string_view, const ir::Type*> mentioned;
        for (const ir::File* file : members) {
            sections.add(names_.of(file).space, top_level_declarations(*file, declared_[file], contexts.at(file)));
            mentioned.merge(contexts.at(file).mentioned_types);
            for (const ir::File* other : files_embedded_in(*file)) {
                if (!contexts.contains(other)) headers.insert(names_.of(other).header());
            }
        }
        const std::string shared = names_.of(members.front()).header();
        begin(shared, members.front(), headers).text += header_body(mentioned, sections);
        for (const ir::File* other : std::span(members).subspan(1)) begin(names_.of(other).header(), other, {shared});
    }

    void write_model_header(const ir::Model& model) {
        std::set<std::string> headers;
        if (model.base != nullptr) headers.insert(names_.of(model.base).header);
        for (const ir::File* other : files_embedded_in(model)) headers.insert(names_.of(other).header());
        FileContext context(names_, *model.file, &model);
        Sections sections;
        sections.add(names_.of(model.file).space, model_definition(model, declared_[&model], context));
        begin(names_.of(&model).header, model.file, headers).text += header_body(context.mentioned_types, sections);
    }

    void write_source(const ir::File& file) {
        SourceWriter writer(names_, parts_, file);
        const std::string code = writer.code();
        const std::string tables = writer.tables();
        const std::string space = space_ + "::" + names_.of(&file).space;
        GeneratedFile& source = begin(names_.of(&file).path + ".cpp", &file, writer.headers());
        source.text += fmt::format("{}namespace {} {{\n\n{}", writer.game_includes(), space, code);
        source.text += fmt::format("#line {} {}\n{}}}  // namespace {}\n", std::ranges::count(source.text, '\n') + 2,
                                   string_literal(source.path), tables, space);
    }

    void write_extern_models() {
        const std::string header = std::string(extern_stem) + ".hpp";
        ExternHeader written = write_extern_header(program_, names_, parts_);
        begin(header, nullptr, {}).text += "#include <migoi/detail/hand_written.hpp>\n\n" + written.declarations;
        written.headers.insert(header);
        begin(std::string(extern_stem) + ".cpp", nullptr, written.headers).text += written.definitions;
        std::ranges::move(included_by_hand(program_), std::back_inserter(files_));
        for (const ir::Model* model : program_.models) {
            if (!ir::is_written_by_hand_here(model)) continue;
            GeneratedFile& source = begin(extern_source_path(*model), model->file, {header});
            source.text += extern_source(names_, *model, source.text);
            for (const GeneratedFile& included : included_by_hand(*model->file))
                source.includes.push_back(included.path);
        }
    }

    void write_module() {
        std::string files;
        std::string list;
        for (const ir::File& file : program_.files) {
            files += fmt::format(
                "namespace {} {{\nextern const std::uint32_t migoi_file = {};\n"
                "extern const ::migoi::detail::ModuleFile migoi_contents;\n}}\n",
                names_.of(&file).space, file.index);
            list += fmt::format("    &{}::migoi_contents,\n", names_.of(&file).space);
        }
        const std::string text = fmt::format(
            "{}\nconst ::migoi::detail::ModuleFile* const migoi_files[] = {{\n{}    nullptr,\n}};\n\n{}"
            "const ::migoi::detail::Module migoi_module = MIGOI_MODULE(migoi_description, migoi_files);\n\n",
            files, list, description_definition(parts_.whole()));
        const std::string entry =
            fmt::format("\nMIGOI_EXPORT const migoi::detail::Module* {}{}() {{ return &{}::migoi_module; }}\n",
                        detail::module_function_prefix, name_, space_);
        begin("module.cpp", nullptr, {}).text += in_namespace(space_, text) + entry;
    }

    const ir::Program& program_;
    const std::string& name_;
    std::string_view banner_;
    Names names_;
    Parts parts_;
    std::string space_;
    /// The routines that a header declares, by their model or else their file.
    std::unordered_map<const void*, std::vector<const ir::Routine*>> declared_;
    std::vector<GeneratedFile> files_;
};

}  // namespace

std::vector<GeneratedFile> generate(const ir::Program& program, const core::Description& description,
                                    const std::string& name, std::string_view banner) {
    return ModuleWriter(program, description, name, banner).write();
}

}  // namespace migoi::compiler::cpp
