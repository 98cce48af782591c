#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "core/learners/registry.h"
#include "core/support/overloaded.h"

#include <fmt/format.h>

namespace coppice {
namespace {

struct Listed {
    const Declaration *declaration;
    std::string remark;
};

OutputJson optionJson(const Option &option)
{
    OutputJson json{{"flag", "-" + option.flag}, {"name", "--" + option.name}, {"help", option.help}};
    std::visit(Overloaded{[&](const Choice &choice) { json["default"] = choice.word; },
                          [&](const Phrase &phrase) { json["default"] = phrase.text; },
                          [&](const auto &value) { json["default"] = value; }},
               option.defaultValue);
    if (!option.isSwitch())
        json["takes"] = allowedValues(option);
    if (!rulesText(option).empty())
        json["rules"] = rulesText(option);
    return json;
}

void list(const std::string &key, const std::vector<Listed> &entries, const Request &request,
          Console &console)
{
    OutputJson all;
    std::string text;
    for (const auto &[declaration, remark] : entries) {
        OutputJson json{{"name", declaration->name},
                        {"summary", declaration->summary},
                        {"remark", remark},
                        {"options", OutputJson::array()}};
        text += fmt::format("{}\n  {}\n  {}\n", declaration->name, declaration->summary, remark);
        for (const Option &option : declaration->options) {
            json["options"].push_back(optionJson(option));
            text += fmt::format("    -{}, --{}\n        {}\n", option.flag, option.name, fullHelp(option));
        }
        all.push_back(std::move(json));
        text += '\n';
    }
    if (request.json)
        print({{key, all}}, console);
    else
        console.out() << text;
}

std::vector<Listed> listed(const std::vector<const Learner *> &learners)
{
    std::vector<Listed> entries;
    entries.reserve(learners.size());
    for (const Learner *learner : learners)
        entries.push_back({&learner->declaration, describe(learner->abilities)});
    return entries;
}

std::vector<Listed> listedFilters()
{
    std::vector<Listed> entries;
    for (const Filter *filter : allFilters())
        entries.push_back({&filter->declaration,
                           filter->changeRows ? "Acts on training rows only."
                                              : "Is fitted to the training rows, and applied to all."});
    return entries;
}

std::string markdownSection(const std::string &title, const std::vector<Listed> &entries)
{
    std::string text = fmt::format("\n## {}\n", title);
    for (const auto &[declaration, remark] : entries) {
        text += fmt::format("\n### {}\n\n{} {}\n", declaration->name, declaration->summary, remark);
        if (!declaration->options.empty())
            text += "\n| In the window | Flags | Meaning |\n|---|---|---|\n";
        for (const Option &option : declaration->options)
            text += fmt::format("| {} | `-{}`, `--{}` | {} |\n", option.label, option.flag, option.name,
                                fullHelp(option));
    }
    return text;
}

} // namespace

void runLearners(const Request &request, Console &console)
{
    list("learners", listed(allLearners()), request, console);
}

void runFilters(const Request &request, Console &console)
{
    list("filters", listedFilters(), request, console);
}

void runReference(const Request & /*request*/, Console &console)
{
    console.out() << "# Learner reference\n\nEvery learner and filter with its options, as `coppice-cli "
                     "reference` prints them from their declarations.\n"
                     "[Learners](learners.md) helps to choose among them.\n";
    for (const LearnerFamily &family : learnerFamilies())
        console.out() << markdownSection(family.name, listed(family.learners));
    console.out() << markdownSection("Filters", listedFilters());
}

} // namespace coppice
