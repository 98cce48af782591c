#include "core/io/stored/predictor_json.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {

void addPredictor(Json &json, const Predictor &predictor)
{
    std::visit(Overloaded{
                   [](const AskParent &) {},
                   [&](const NoAnswer &) { json["noAnswer"] = true; },
                   [&](const ClassCounts &counts) { json["counts"] = counts.weights(); },
                   [&](const Constant &constant) {
                       json["constant"] = {{"value", constant.value}, {"deviation", constant.deviation}};
                   },
               },
               predictor);
}

std::vector<double> weightsIn(const Json &json, std::size_t count)
{
    require(listIn(json).size() == count, "a list of weights has the wrong length");
    std::vector<double> weights(count);
    std::ranges::transform(json, weights.begin(), weightIn);
    require(std::isfinite(std::accumulate(weights.begin(), weights.end(), 0.0)), "weights are too large");
    return weights;
}

Predictor predictorIn(const Json &json, const Schema &schema)
{
    if (json.contains("counts")) {
        require(schema.classCount() > 0, "a node or a rule counts classes, but the class has no labels");
        return ClassCounts(weightsIn(json.at("counts"), schema.classCount()));
    }
    if (json.contains("constant")) {
        require(!schema.hasNominalClass(), "a node or a rule predicts a number, but the class is nominal");
        return Constant{numberIn(json.at("constant").at("value")),
                        weightIn(json.at("constant").at("deviation"))};
    }
    return json.value("noAnswer", false) ? Predictor(NoAnswer()) : AskParent();
}

} // namespace coppice
