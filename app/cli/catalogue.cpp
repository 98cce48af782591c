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

} // namespace

void runLearners(const Request &request, Console &console)
{
    std::vector<Listed> entries;
    for (const Learner *learner : allLearners())
        entries.push_back({&learner->declaration, describe(learner->abilities)});
    list("learners", entries, request, console);
}

void runFilters(const Request &request, Console &console)
{
    std::vector<Listed> entries;
    for (const Filter *filter : allFilters())
        entries.push_back({&filter->declaration,
                           filter->changeRows ? "Acts on training rows only."
                                              : "Is fitted to the training rows, and applied to all."});
    list("filters", entries, request, console);
}

} // namespace coppice
