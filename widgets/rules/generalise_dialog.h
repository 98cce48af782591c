#pragma once

#include "core/edits/generalising.h"

#include <optional>

namespace coppice {

/// Nothing if the user backs out.
std::optional<Generalising> askHowToGeneralise(QWidget *parent, const Schema &schema);

} // namespace coppice
