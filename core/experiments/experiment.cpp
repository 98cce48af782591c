#include "core/experiments/experiment.h"

#include "core/io/stored/json_fields.h"
#include "core/io/stored/run_json.h"
#include "core/support/text.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr std::string_view experimentFormat = "coppice-experiment";
constexpr std::uint32_t experimentFormatVersion = 1;

void requireKnownFields(const Json &json, const std::vector<std::string> &known)
{
    for (const auto &field : json.items())
        if (std::ranges::count(known, field.key()) == 0)
            throw Damaged("it has a field " + inQuotes(field.key()) + ", where only " + listInQuotes(known) +
                          " can be");
}

Experiment::Table tableIn(const Json &json)
{
    if (json.is_string())
        return {json};
    requireKnownFields(json, {"file", "class", "ignore"});
    return {json.at("file"), json.value("class", ""), json.value("ignore", std::vector<std::string>())};
}

LearnerSpec learnerIn(const Json &json)
{
    if (!json.is_string())
        requireKnownFields(json, {"learner", "filters"});
    try {
        LearnerSpec spec =
            LearnerSpec::parse((json.is_string() ? json : json.at("learner")).get<std::string>());
        if (json.contains("filters"))
            spec.setFilters(filtersFromJson(json.at("filters")));
        require(spec.learner().abilities.predicts, "association rules predict nothing, and cannot be tested");
        return spec;
    } catch (const UsageError &error) {
        const std::string cause = error.what();
        throw Damaged(cause.substr(0, cause.size() - 1));
    }
}

} // namespace

Experiment parseExperiment(std::string_view text, const std::string &name)
{
    return readStored(text, name + " is not an experiment that can be run", [&](const Json &json) {
        constexpr std::size_t mostRepeats = 1000;
        requireFormat(json, experimentFormat, experimentFormatVersion, name);
        requireKnownFields(json, {"format", "version", "data", "learners", "folds", "repeats", "seed"});
        Experiment experiment;
        std::ranges::transform(listIn(json.value("data", Json::array())),
                               std::back_inserter(experiment.tables), tableIn);
        std::ranges::transform(listIn(json.value("learners", Json::array())),
                               std::back_inserter(experiment.learners), learnerIn);
        experiment.folds = indexIn(json.value("folds", Json(experiment.folds)));
        experiment.repeats = indexIn(json.value("repeats", Json(experiment.repeats)));
        experiment.seed = indexIn(json.value("seed", Json(1U)));
        require(!experiment.tables.empty() && !experiment.learners.empty(),
                "it needs a list of \"data\" and a list of \"learners\"");
        require(experiment.folds >= 2 && experiment.repeats >= 1 && experiment.repeats <= mostRepeats,
                "it needs at least 2 folds, and from 1 to 1,000 repeats");
        return experiment;
    });
}

std::string experimentText(const Experiment &experiment)
{
    nlohmann::ordered_json json{{"format", experimentFormat}, {"version", experimentFormatVersion}};
    for (const auto &[reference, className, ignored] : experiment.tables) {
        if (className.empty() && ignored.empty())
            json["data"].push_back(reference);
        else
            json["data"].push_back({{"file", reference}, {"class", className}, {"ignore", ignored}});
    }
    for (const LearnerSpec &spec : experiment.learners) {
        if (spec.filters().empty())
            json["learners"].push_back(spec.settings().briefText());
        else
            json["learners"].push_back(
                {{"learner", spec.settings().briefText()},
                 {"filters", filtersToJson(spec.filters()).get<std::vector<std::string>>()}});
    }
    json.update({{"folds", experiment.folds}, {"repeats", experiment.repeats}, {"seed", experiment.seed}});
    return json.dump(2) + "\n";
}

} // namespace coppice
