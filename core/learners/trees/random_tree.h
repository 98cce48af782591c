#pragma once

#include "core/data/java_random.h"
#include "core/options/option.h"
#include "core/split/node_rows.h"

namespace coppice {

/// The options that RandomTree and RandomForest share, but for the seed.
std::vector<Option> randomTreeOptions();

/// A generator that depends only on a seed and on which rows a node has, and so not on the order in which
/// nodes are grown.
JavaRandom randomFor(const NodeRows &node, std::int64_t seed);

} // namespace coppice
