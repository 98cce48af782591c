#pragma once

namespace coppice {

/// Call first in main. It sets how the process takes memory, and how it meets a limit on the size of files.
void prepareProcess();

} // namespace coppice
