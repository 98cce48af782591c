#pragma once

namespace coppice {

/// Call first in main. Learning frees and takes large buffers all the time, and by default the C library
/// gives each back to the system, which then has to clear it again page by page.
void keepFreedMemory();

} // namespace coppice
