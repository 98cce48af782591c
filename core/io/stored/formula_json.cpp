#include "core/io/stored/formula_json.h"

#include "core/io/stored/predictor_json.h"
#include "core/support/overloaded.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr std::array<std::string_view, 3> smoothingNames{"none", "laplace", "mEstimate"};

ValueCounts valueCountsIn(const Json &json, const Attribute &attribute, std::size_t classes)
{
    ValueCounts counts{thresholdsFromJson(json.at("thresholds"))};
    require(attribute.hasLabels() ? counts.thresholds.empty() && !attribute.labels.empty()
                                  : !counts.thresholds.empty(),
            "counts do not suit their column");
    counts.weights =
        weightsIn(json.at("counts"),
                  classes * (attribute.hasLabels() ? attribute.labels.size() : counts.thresholds.size() + 1));
    counts.known = weightsIn(json.at("known"), classes);
    return counts;
}

ValueCurves valueCurvesIn(const Json &json, const Attribute &attribute, std::size_t classes)
{
    ValueCurves curves{weightIn(json.at("step")), json.at("kernels")};
    for (const Json &stored : listIn(json.at("curves"))) {
        ValueCurves::Curve &curve = curves.ofClass.emplace_back();
        std::ranges::transform(listIn(stored.at("centres")), std::back_inserter(curve.centres), numberIn);
        curve.shares = weightsIn(stored.at("shares"), curve.centres.size());
        curve.deviation = numberIn(stored.at("deviation"));
        require(!curve.centres.empty() && std::ranges::is_sorted(curve.centres) && curve.deviation > 0.1 &&
                    curve.deviation < 1e100,
                "a curve is not one");
    }
    require(!attribute.hasLabels() && curves.step > 0 && curves.ofClass.size() == classes,
            "curves do not suit their column");
    return curves;
}

} // namespace

Json thresholdsToJson(std::span<const Threshold> thresholds)
{
    Json json = Json::array();
    for (const Threshold &threshold : thresholds)
        json.push_back({threshold.value, threshold.below, threshold.above});
    return json;
}

std::vector<Threshold> thresholdsFromJson(const Json &json)
{
    std::vector<Threshold> thresholds;
    for (const Json &threshold : listIn(json))
        thresholds.push_back(
            {numberIn(threshold.at(0)), numberIn(threshold.at(1)), numberIn(threshold.at(2))});
    require(std::ranges::is_sorted(thresholds, {}, &Threshold::value), "thresholds are out of order");
    return thresholds;
}

Json sumToJson(const LinearSum &sum)
{
    Json json{{"constant", sum.constant}, {"terms", Json::array()}};
    for (const auto &[feature, coefficient] : sum.addends) {
        Json &term = json["terms"].emplace_back(
            Json{{"column", feature.column}, {"times", coefficient}, {"ifMissing", feature.ifMissing}});
        if (!feature.labels.empty())
            term["labels"] = feature.labels;
    }
    return json;
}

LinearSum sumFromJson(const Json &json, const Schema &schema)
{
    LinearSum sum{numberIn(json.at("constant"))};
    for (const Json &term : listIn(json.at("terms"))) {
        Feature feature{.column = indexIn(term.at("column"), schema.size()),
                        .ifMissing = numberIn(term.at("ifMissing"))};
        if (schema[feature.column].hasLabels())
            for (const Json &label : listIn(term.at("labels")))
                feature.labels.push_back(indexIn(label, schema[feature.column].labels.size()));
        require(std::ranges::is_sorted(feature.labels) &&
                    feature.labels.empty() != schema[feature.column].hasLabels(),
                "a term does not suit its column");
        sum.addends.push_back({std::move(feature), numberIn(term.at("times"))});
    }
    return sum;
}

Json bayesToJson(const Bayes &bayes)
{
    Json json{{"classes", bayes.classWeights},
              {"smoothing", nameIn(smoothingNames, bayes.smoothing)},
              {"m", bayes.m},
              {"evidence", Json::array()}};
    for (const Evidence &evidence : bayes.evidence) {
        Json &stored = json["evidence"].emplace_back(Json{{"column", evidence.column}});
        if (const auto *counts = std::get_if<ValueCounts>(&evidence.values)) {
            stored.update({{"thresholds", thresholdsToJson(counts->thresholds)},
                           {"counts", counts->weights},
                           {"known", counts->known}});
            continue;
        }
        const auto &curves = std::get<ValueCurves>(evidence.values);
        stored.update({{"step", curves.step}, {"kernels", curves.areKernels}});
        for (const ValueCurves::Curve &curve : curves.ofClass)
            stored["curves"].push_back(
                {{"centres", curve.centres}, {"shares", curve.shares}, {"deviation", curve.deviation}});
    }
    return json;
}

Bayes bayesFromJson(const Json &json, const Schema &schema)
{
    const std::size_t classes = schema.classCount();
    require(classes > 0, "naive Bayes has no classes");
    Bayes bayes{weightsIn(json.at("classes"), classes),
                {},
                enumIn<Smoothing>(json.at("smoothing"), smoothingNames),
                weightIn(json.at("m"))};
    for (const Json &stored : listIn(json.at("evidence"))) {
        Evidence &evidence =
            bayes.evidence.emplace_back(Evidence{indexIn(stored.at("column"), schema.size())});
        if (stored.contains("counts"))
            evidence.values = valueCountsIn(stored, schema[evidence.column], classes);
        else
            evidence.values = valueCurvesIn(stored, schema[evidence.column], classes);
    }
    return bayes;
}

void addFormula(Json &json, const Shared<LeafModel> &formula)
{
    if (!formula)
        return;
    std::visit(Overloaded{[&](const LinearSum &sum) { json["linear"] = sumToJson(sum); },
                          [&](const Logistic &logistic) {
                              for (const LinearSum &score : logistic.scores)
                                  json["logistic"].push_back(sumToJson(score));
                          },
                          [&](const Bayes &bayes) { json["bayes"] = bayesToJson(bayes); }},
               *formula);
}

Shared<LeafModel> formulaIn(const Json &json, const Schema &schema)
{
    if (json.contains("bayes"))
        return Shared<LeafModel>(bayesFromJson(json.at("bayes"), schema));
    if (json.contains("linear")) {
        require(!schema.hasNominalClass(), "a formula gives a number, but the class is nominal");
        return Shared<LeafModel>(sumFromJson(json.at("linear"), schema));
    }
    if (!json.contains("logistic"))
        return {};
    Logistic logistic;
    for (const Json &score : listIn(json.at("logistic")))
        logistic.scores.push_back(sumFromJson(score, schema));
    require(!logistic.scores.empty() && logistic.scores.size() == schema.classCount(),
            "a logistic model does not have a score for each class");
    return Shared<LeafModel>(std::move(logistic));
}

} // namespace coppice
