#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/cli/training.h"
#include "core/export/rules_text.h"
#include "core/learners/registry.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

OutputJson itemsJson(std::span<const ItemIndex> items, const Model &model)
{
    OutputJson texts = OutputJson::array();
    for (const ItemIndex item : items)
        texts.push_back(conditionText(model.associations()->items[item], model.schema(), Symbols::Ascii));
    return texts;
}

OutputJson associationsJson(const Model &model, bool listsItemSets)
{
    const Associations &found = *model.associations();
    OutputJson json{{"rows", jsonNumber(found.total)},
                    {"support", found.support},
                    {"leastRows", jsonNumber(found.leastWeight)},
                    {"cycles", found.cycles},
                    {"levels", OutputJson::array()},
                    {"rules", OutputJson::array()}};
    for (const ItemSets &level : found.levels) {
        json["levels"].push_back(level.size());
        for (std::size_t set = 0; listsItemSets && set < level.size(); ++set)
            json["itemSets"].push_back(
                {{"items", itemsJson(level[set], model)}, {"rows", jsonNumber(level.weights[set])}});
    }
    for (const auto &[premise, consequent, rows] : found.rules)
        json["rules"].push_back({{"premise", itemsJson(premise, model)},
                                 {"consequent", itemsJson(consequent, model)},
                                 {"premiseRows", jsonNumber(rows.premise)},
                                 {"rows", jsonNumber(rows.both)},
                                 {"support", rows.support()},
                                 {"confidence", rows.confidence()},
                                 {"lift", rows.lift()},
                                 {"leverage", rows.leverage()},
                                 {"conviction", rows.conviction()}});
    return json;
}

} // namespace

void runAssociate(const Request &request, Console &console)
{
    Request mining = request;
    mining.learner = request.learner.empty() ? apriori().name() : request.learner;
    if (LearnerSpec::parse(mining.learner).learner().abilities.predicts)
        throw UsageError("associate takes Apriori. For a learner that predicts, use train.");
    Stopwatch stopwatch;
    const Model model = train(mining, console, stopwatch).model;
    if (request.json) {
        OutputJson json = associationsJson(model, request.listsItemSets);
        json["seconds"] = stopwatch.seconds();
        print(json, console);
    } else {
        console.out() << model.learner() << "\n\n"
                      << associationsText(*model.associations(), model.schema(), request.listsItemSets);
    }
}

} // namespace coppice
