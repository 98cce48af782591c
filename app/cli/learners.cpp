#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "core/learners/registry.h"

#include <fmt/format.h>

namespace coppice {
namespace {

OutputJson optionJson(const Option &option)
{
    OutputJson json{{"flag", "-" + option.flag}, {"name", "--" + option.name}, {"help", option.help}};
    std::visit([&](auto value) { json["default"] = value; }, option.defaultValue);
    if (!option.isSwitch())
        json["takes"] = allowedValues(option);
    if (!rulesText(option).empty())
        json["rules"] = rulesText(option);
    return json;
}

OutputJson learnerJson(const Learner &learner)
{
    OutputJson json{{"name", learner.name()},
                    {"summary", learner.declaration.summary},
                    {"accepts", describe(learner.abilities)},
                    {"options", OutputJson::array()}};
    for (const Option &option : learner.declaration.options)
        json["options"].push_back(optionJson(option));
    return json;
}

} // namespace

void runLearners(const Request &request, Console &console)
{
    if (request.json) {
        OutputJson learners;
        for (const Learner *learner : allLearners())
            learners.push_back(learnerJson(*learner));
        print({{"learners", learners}}, console);
        return;
    }
    for (const Learner *learner : allLearners()) {
        console.out() << fmt::format("{}\n  {}\n  {}\n", learner->name(), learner->declaration.summary,
                                     describe(learner->abilities));
        for (const Option &option : learner->declaration.options)
            console.out() << fmt::format("    -{}, --{}\n        {}\n", option.flag, option.name,
                                         fullHelp(option));
        console.out() << '\n';
    }
}

} // namespace coppice
