#include "app/cli/program.h"
#include "app/common/process.h"

#include <unistd.h>

#include <iostream>

int main(int argc, char **argv)
{
    coppice::prepareProcess();
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return coppice::runCommandLine(arguments, std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
}
