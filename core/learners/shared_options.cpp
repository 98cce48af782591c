#include "core/learners/shared_options.h"

#include <limits>

namespace coppice {

Option pruningFoldsOption(const std::string &flag, const std::string &onlyWith)
{
    return {.flag = flag,
            .name = "pruning-folds",
            .label = "Hold out one row in",
            .help = "One of this many parts of the rows is held out for pruning.",
            .defaultValue = 3,
            .minimum = 2,
            .onlyWith = onlyWith,
            .advanced = true};
}

Option dealingSeedOption(const std::string &flag, const std::string &onlyWith)
{
    return {.flag = flag,
            .name = "seed",
            .label = "Seed",
            .help = "Decides which rows are held out for pruning.",
            .defaultValue = 1,
            .minimum = std::numeric_limits<std::int32_t>::min(),
            .onlyWith = onlyWith,
            .advanced = true};
}

Option chanceSeedOption()
{
    Option option = dealingSeedOption("S");
    option.help = "Decides all that is left to chance.";
    return option;
}

Option mostDepthOption(const std::string &flag)
{
    return {.flag = flag,
            .name = "max-depth",
            .label = "Depth limit",
            .help = "The most tests on the way to a leaf.",
            .defaultValue = -1,
            .unset = "no limit"};
}

Option leastVarianceOption()
{
    return {.flag = "V",
            .name = "min-variance",
            .label = "Least variance",
            .help = "With a numeric class, a node is split only if it has this share of the variance of all "
                    "the rows.",
            .defaultValue = 0.001,
            .maximum = 1,
            .advanced = true};
}

Option unprunedOption(const std::string &flag)
{
    return {.flag = flag, .name = "unpruned", .label = "Do not prune", .help = "Keeps the tree as it grew."};
}

Option innerLearnerOption(const std::string &usual)
{
    return {.flag = "W",
            .name = "learner",
            .label = "Learner",
            .help = "The learner that it runs.",
            .defaultValue = Phrase{Phrase::Kind::Learner, usual}};
}

Option growthMeasureOption(const std::string &usual)
{
    return {.flag = "G",
            .name = "measure",
            .label = "Grow rules by",
            .help = "What picks a rule's next condition: p/t, as in Prism, or FOIL's gain, which does better "
                    "where attributes have many values.",
            .defaultValue = Choice{usual},
            .choices = {"accuracy", "gain"}};
}

Option drawingOption()
{
    return {.flag = "D",
            .name = "distribution",
            .label = "Chance by",
            .help = "How the chance of doing as well by luck is worked out. The binomial is an "
                    "approximation, which prunes a little less.",
            .defaultValue = Choice{"hypergeometric"},
            .choices = {"hypergeometric", "binomial"}};
}

Option mOption()
{
    return {.flag = "m",
            .name = "m",
            .label = "m of the m-estimate",
            .help = "How many imaginary rows, with the classes in their usual shares, the m-estimate adds to "
                    "a rule. Larger values give wider rules.",
            .defaultValue = 2.0,
            .advanced = true};
}

Option unequalOption()
{
    return {.flag = "E",
            .name = "unequal",
            .label = "Also try ≠",
            .help = "Lets a condition rule one label out, as well as ask for one.",
            .advanced = true};
}

Option conflictOption(Conflict usual, const std::string &onlyWith)
{
    std::vector<std::string> choices{"first", "widest", "most-accurate", "vote", "average", "no-answer"};
    return {.flag = "conflict",
            .name = "conflict",
            .label = "On a conflict",
            .help = "What decides when several rules fire: the first, the one with the most rows of its "
                    "class, the most accurate, all their rows together, or their mean.",
            .defaultValue = Choice{choices.at(static_cast<std::size_t>(usual))},
            .choices = choices,
            .onlyWith = onlyWith};
}

Option unmatchedOption(const std::string &onlyWith)
{
    return {.flag = "unmatched",
            .name = "unmatched",
            .label = "If no rule fires",
            .help = "A row that no rule covers gets the default class, no answer, or that of the rule whose "
                    "conditions it comes nearest to meeting.",
            .defaultValue = Choice{"default"},
            .choices = {"default", "no-answer", "nearest"},
            .onlyWith = onlyWith};
}

Option confidenceOption(std::vector<std::string> notWith)
{
    return {.flag = "C",
            .name = "confidence",
            .label = "Pruning confidence",
            .help = "How far the training errors are trusted when pruning. Smaller values prune more. Above "
                    "0.5 they are taken as they are.",
            .defaultValue = 0.25,
            .maximum = 1,
            .excludesLimits = true,
            .notWith = std::move(notWith)};
}

Option leastRowsOption()
{
    return {
        .flag = "M",
        .name = "min-rows",
        .label = "Least rows per leaf",
        .help =
            "A split needs two branches with at least this many rows. Larger values give a smaller model.",
        .defaultValue = 2};
}

Option binarySplitsOption()
{
    return {.flag = "B",
            .name = "binary-splits",
            .label = "Two-way splits only",
            .help = "Tests one label against all the others, instead of making a branch for each label."};
}

Option noCutChargeOption()
{
    return {.flag = "J",
            .name = "no-mdl",
            .label = "No charge for numeric cuts",
            .help = "Leaves out the MDL correction, which charges a numeric attribute for the number of cuts "
                    "that it could choose from.",
            .advanced = true};
}

Option midpointsOption()
{
    return {.flag = "doNotMakeSplitPointActualValue",
            .name = "midpoints",
            .label = "Thresholds at midpoints",
            .help =
                "Puts a threshold midway between two values, instead of on a value that occurs in the data.",
            .advanced = true};
}

} // namespace coppice
