#pragma once

namespace coppice {

/// Call first in main. Learning takes and frees memory all the time, and a forest takes a great deal. With
/// large pages, the system clears it in few steps and not in very many.
void preferLargePages();

} // namespace coppice
