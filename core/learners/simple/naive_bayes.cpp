// Naive Bayes (John and Langley 1995).

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/simple/bayes_fitting.h"
#include "core/learners/simple/feeding.h"
#include "core/model/body.h"

namespace coppice {
namespace {

const Option bayesKernels{
    .flag = "K",
    .name = "kernels",
    .label = "Kernels for numbers",
    .help = "Puts a narrow curve round each value, instead of one normal curve round a class's mean.",
    .notWith = {"D"}};
const Option bayesRanges{
    .flag = "D",
    .name = "discretise",
    .label = "Ranges for numbers",
    .help = "Cuts each numeric attribute into the ranges that the classes justify, and counts those."};
const Option bayesSmoothing{.flag = "smoothing",
                            .name = "smoothing",
                            .label = "Smoothing",
                            .help = "What is added to the counts, so that a value never seen with a class "
                                    "does not rule it out: nothing, 1 to each, or m shared among them.",
                            .defaultValue = Choice{"laplace"},
                            .choices = {"none", "laplace", "m-estimate"}};
const Option bayesM{.flag = "m",
                    .name = "m",
                    .label = "m of the m-estimate",
                    .help =
                        "How many imaginary rows the m-estimate spreads evenly over an attribute's values.",
                    .defaultValue = 2.0,
                    .advanced = true};

Body learnNaiveBayes(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    const Selection labelled = labelledRows(data, rows);
    const NumberModel curves = settings.isOn(bayesKernels) ? NumberModel::Kernels : NumberModel::Normal;
    Bayes bayes = fitBayes(data, labelled, settings.isOn(bayesRanges) ? NumberModel::Ranges : curves, task);
    bayes.smoothing = choiceAs<Smoothing>(settings, bayesSmoothing);
    bayes.m = settings.number(bayesM);
    reportFeeding(labelled, observer);
    return bayes;
}

} // namespace

const Learner &naiveBayes()
{
    static const Learner learner{
        .declaration =
            {.name = "NaiveBayes",
             .summary = "Multiplies what each attribute says about the class, as if they were independent.",
             .options = {bayesSmoothing, bayesKernels, bayesRanges, bayesM},
             .idleFlags = {{"O"}}},
        .learn = learnNaiveBayes,
        .pseudocode = {{Cue::Cover, "for each row in turn:"},
                       {Cue::Feed, "count its class, and each of its values with that class"},
                       {Cue::Finish, "predict by the prior times a factor for each value"}}};
    return learner;
}

} // namespace coppice
