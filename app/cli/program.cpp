#include "app/cli/program.h"

#include "app/cli/commands.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

#include <charconv>

namespace coppice {
namespace {

/// A flag that takes one of some words.
template <class T>
void addChoice(CLI::App &group, const std::string &flag, std::optional<T> &target,
               const std::map<std::string, T> &choices, const std::string &help)
{
    group
        .add_option_function<std::string>(
            flag, [&target, choices](const std::string &word) { target = choices.at(word); }, help)
        ->check(CLI::IsMember(choices));
}

/// A flag that takes a whole number, in decimal and within its type.
template <class T>
CLI::Option *addWhole(CLI::App &command, const std::string &flag, T &target, T least, const std::string &help)
{
    const auto parse = [&target, flag, least](const std::string &word) {
        const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), target);
        if (problem != std::errc() || end != word.data() + word.size() || target < least)
            throw UsageError(flag + " takes a whole number" +
                             (least > 0 ? " from " + std::to_string(least) + " up" : "") + ", not " +
                             inQuotes(word) + ".");
    };
    return command.add_option_function<std::string>(flag, parse, help)->type_name("N");
}

void setSeparator(ReadOptions &options, const std::string &word)
{
    const bool isTab = word == "tab" || word == "\\t";
    if (!isTab && (word.size() != 1 || word == "\"" || word == "\n" || word == "\r"))
        throw UsageError("--separator takes one character, or \"tab\".");
    options.separator = isTab ? '\t' : word.front();
}

void setTypes(ReadOptions &options, const std::vector<std::string> &words)
{
    for (const std::string &word : words) {
        const std::size_t equals = word.rfind('=');
        const auto type =
            equals == std::string::npos ? std::nullopt : columnTypeNamed(word.substr(equals + 1));
        if (!type)
            throw UsageError("--type takes NAME=numeric, NAME=nominal, NAME=date or NAME=text, not " +
                             inQuotes(word) + ".");
        options.types[word.substr(0, equals)] = *type;
    }
}

void addFileOptions(CLI::App &command, Request &request)
{
    ReadOptions &options = request.reading;
    command
        .add_option("DATA", request.data,
                    "ARFF, CSV, xlsx, C4.5 data, a project, or a sample such as sample:iris")
        ->required()
        ->type_name("");
    addWhole<std::size_t>(command, "--threads", request.threads, 1,
                          "Use at most this many threads; results never depend on it");
    CLI::App &group =
        *command.add_option_group("Reading", "Each is worked out from the file unless it is given");
    group.add_option("--encoding", options.encoding,
                     "Such as windows-1252; UTF-8 unless the file has a byte-order mark");
    group.add_option_function<std::string>(
        "--separator", [&](const std::string &word) { setSeparator(options, word); },
        "One character, or tab");
    group.add_option("--sheet", options.sheet, "Of a workbook: its name, or its number from 1");
    group
        .add_option("--header-row", options.headerRow, "The row that holds the names, from 1; 0 if none does")
        ->type_name("N");
    addChoice(group, "--decimal", options.decimalMark,
              {{"point", DecimalMark::Point}, {"comma", DecimalMark::Comma}}, "The decimal mark");
    addChoice(group, "--date-order", options.dateOrder,
              {{"day-first", DateOrder::DayFirst}, {"month-first", DateOrder::MonthFirst}},
              "For dates such as 03/04/2021");
    group.add_option("--missing", options.missingMarks, "More texts that mean a missing value");
    group.add_flag("--keep-all-rows", options.keepAllRows,
                   "Keep rows that look like totals, units or footnotes");
}

void addTableOptions(CLI::App &command, Request &request)
{
    addFileOptions(command, request);
    ReadOptions &options = request.reading;
    command.add_option("--class", options.className, "The column to predict; the last, unless given")
        ->type_name("NAME");
    command.add_option("--ignore", options.ignored, "Columns not to learn from")->type_name("NAME");
    command
        .add_option_function<std::vector<std::string>>(
            "--type", [&](const auto &words) { setTypes(options, words); },
            "Read a column as numeric, nominal, date or text")
        ->type_name("NAME=TYPE");
    command.add_option("--merge-case", options.mergeCase, "Columns in which Yes and yes are one label")
        ->type_name("NAME");
}

void addJsonFlag(CLI::App &command, Request &request)
{
    command.add_flag("--json", request.json, "Print one JSON object");
}

void addFilterOption(CLI::App &command, Request &request)
{
    command
        .add_option("-f,--filter", request.filters,
                    "Filters and their options, in order: \"Discretize --method mdl\"")
        ->type_name("SPEC");
}

void addLearnerOptions(CLI::App &command, Request &request)
{
    addTableOptions(command, request);
    addJsonFlag(command, request);
    addFilterOption(command, request);
    command
        .add_option("-l,--learner", request.learner,
                    "A learner and its options, as in Weka: \"J48 -C 0.1\". Unless given, J48, or "
                    "REPTree for a numeric class")
        ->type_name("SPEC");
    command.add_option("-o,--output", request.output, "Save the model of all the rows")->type_name("MODEL");
}

void addModelArgument(CLI::App &command, Request &request)
{
    command.add_option("MODEL", request.modelFile, "A file saved by train -o or by the window")
        ->required()
        ->type_name("");
}

void addExportOptions(CLI::App &command, Request &request)
{
    std::map<std::string, ExportFormat> formats;
    for (const ExportKind &kind : exportKinds)
        formats.emplace(kind.name, kind.format);
    addModelArgument(command, request);
    addChoice(command, "--format", request.format, formats, "Text, unless given");
    command.add_option("--table", request.sqlTable, "The table that the SQL reads from; data, unless given")
        ->type_name("NAME");
    command.add_option("-o,--output", request.output, "Write to this file")->type_name("FILE");
}

void addExperimentOptions(CLI::App &command, Request &request)
{
    ExperimentRequest &asked = request.experiment;
    command.add_option("FILE", asked.file, "The learners, the tables, and the number of folds and repeats")
        ->required()
        ->type_name("");
    command
        .add_option("--results", asked.results,
                    "Where each run is kept; FILE with .results for its ending, unless given")
        ->type_name("FOLDER");
    command.add_option("--format", asked.format, "Of the table")
        ->check(CLI::IsMember({"text", "csv", "markdown"}));
    addWhole<std::size_t>(command, "--threads", request.threads, 1,
                          "Use at most this many threads; in printed commands 1, unless given");
    CLI::App &ways = *command.add_option_group(
        "In parts", "Without any of these, it does the runs that are left and prints the table");
    ways.add_flag("--commands", asked.printsCommands,
                  "Print a command for each run, as GNU parallel takes them");
    ways.add_flag("--slurm", asked.printsSlurmScript,
                  "Print a script for sbatch that does the runs as an array");
    addWhole<std::size_t>(ways, "--run", asked.run, 1, "Do only this run");
    ways.add_flag("--merge", asked.onlyMerges, "Print the table of the runs that have been done");
    ways.require_option(0, 1);
}

/// The flags that choose a TestPlan.
class PlanFlags {
public:
    void addTo(CLI::App &command, Request &request)
    {
        CLI::Option *folds = addWhole<std::size_t>(command, "--folds", m_folds, 2,
                                                   "Stratified cross-validation; 10 folds unless given");
        CLI::Option *eachRow =
            command.add_flag("--leave-one-out", m_leavesOneOut, "A fold for each row, or each group");
        CLI::Option *split =
            command
                .add_option("--split", m_percent, "Train on this percentage of the rows and test on the rest")
                ->check(CLI::Range(0.0, 100.0))
                ->type_name("PERCENT");
        CLI::Option *file = command.add_option("--test", request.testFile, "Test on the rows of this file")
                                ->type_name("FILE");
        CLI::Option *training = command.add_flag("--training", m_onTraining, "Test on the training rows");
        addWhole(command, "--seed", m_dealing.seed, std::numeric_limits<std::int64_t>::min(),
                 "Deals the folds that this seed deals in Weka; 1 unless given");
        CLI::Option *repeat = addWhole<std::size_t>(command, "--repeat", m_dealing.repeats, 1,
                                                    "Deal this many times, with the seeds that follow");
        CLI::Option *group =
            command
                .add_option("--group-by", m_dealing.groupBy, "Never part rows that have the same value here")
                ->type_name("COLUMN");
        CLI::Option *order = command
                                 .add_option("--order-by", m_timeColumn,
                                             "Train on the earliest rows by this column; --split says how "
                                             "many, and --folds tests the rest in stretches")
                                 ->type_name("COLUMN");
        for (CLI::Option *alone : {file, training})
            alone->excludes(folds, eachRow, split, repeat, group, order);
        file->excludes(training);
        eachRow->excludes(folds, split, repeat, order);
        order->excludes(repeat, group);
    }

    TestPlan plan() const
    {
        if (!m_timeColumn.empty())
            return InTimeOrder{m_timeColumn, m_percent.value_or(InTimeOrder().trainingPercent),
                               std::max<std::size_t>(m_folds, 1)};
        if (m_percent && m_folds > 0)
            throw UsageError("--split excludes --folds, except with --order-by.");
        if (m_leavesOneOut)
            return LeaveOneOut{m_dealing};
        if (m_percent)
            return PercentageSplit{*m_percent, m_dealing};
        return m_onTraining ? TestPlan(OnTrainingRows())
                            : CrossValidation{m_folds > 0 ? m_folds : CrossValidation().folds, m_dealing};
    }

private:
    std::size_t m_folds = 0;
    Dealing m_dealing;
    std::string m_timeColumn;
    std::optional<double> m_percent;
    bool m_leavesOneOut = false;
    bool m_onTraining = false;
};

class Program {
public:
    Program()
    {
        m_app.set_version_flag("--version", "Coppice " COPPICE_VERSION);
        m_app.footer("Example:\n  coppice-cli evaluate sample:iris --learner \"J48 -M 5\"\n\nEach command "
                     "has its own --help.");
        m_app.require_subcommand(0, 1);
        CLI::App &describe =
            addCommand("describe", runDescribe,
                       "Show how a file is read, each column's summary, and what may spoil a model",
                       "customers.csv --class churned");
        addTableOptions(describe, m_request);
        addJsonFlag(describe, m_request);
        CLI::App &train = addCommand("train", runTrain, "Learn from all the rows and print the model",
                                     "sample:iris --learner \"J48 -C 0.1\" -o iris.json");
        addLearnerOptions(train, m_request);
        train.add_flag("--rules", m_request.printsRules, "Print a tree as one rule for each leaf");

        CLI::App &evaluate =
            addCommand("evaluate", runEvaluate, "Test a learner on rows that it has not seen",
                       "sample:vote --learner J48 --folds 5 --seed 7");
        addLearnerOptions(evaluate, m_request);
        m_planFlags.addTo(evaluate, m_request);
        for (CLI::App *command : {&train, &evaluate})
            command
                ->add_option(
                    "--start", m_request.startFile,
                    "A tree as text, whose tests are kept. A learner that is named grows on from its leaves")
                ->type_name("TREE");

        CLI::App &steps = addCommand("steps", runSteps, "Print the learner's steps with their arithmetic",
                                     "sample:weather --learner Id3");
        addLearnerOptions(steps, m_request);
        addWhole<std::size_t>(steps, "--from", m_request.firstStep, 1, "Begin at this step");
        addWhole<std::size_t>(steps, "--to", m_request.lastStep, 1, "End with this step");

        CLI::App &associate =
            addCommand("associate", runAssociate, "Find the values that tend to occur together",
                       "sample:supermarket --learner \"Apriori -T lift -N 20\"");
        addLearnerOptions(associate, m_request);
        associate.get_option("--learner")
            ->description("Apriori and its options, as in Weka: \"Apriori -N 20 -C 0.8\"");
        associate.add_flag("--item-sets", m_request.listsItemSets, "List the frequent item sets too");

        CLI::App &predict =
            addCommand("predict", runPredict, "Print a saved model's prediction for each row, as CSV",
                       "iris.json new.csv --explain --keep id");
        addModelArgument(predict, m_request);
        addFileOptions(predict, m_request);
        predict.add_flag("--explain", m_request.predictionColumns.explanation,
                         "Add the path that each row took, or its rule");
        predict.add_option("--keep", m_request.predictionColumns.kept, "Copy these columns through")
            ->type_name("NAME");

        addExportOptions(addCommand("export", runExport,
                                    "Print a saved model as SQL, Python, C, PMML, a graph or text",
                                    "iris.json --format sql --table flowers"),
                         m_request);
        addExperimentOptions(addCommand("experiment", runExperiment,
                                        "Compare learners over several tables, with significance tests",
                                        "trees.experiment --format markdown"),
                             m_request);

        CLI::App &convert = addCommand("convert", runConvert, "Write a table in another format",
                                       "sales.xlsx sales.arff --filter ReplaceMissingValues");
        addTableOptions(convert, m_request);
        convert.add_option("OUT", m_request.output, "Ends with .arff, .csv, .tsv or .coppice")
            ->required()
            ->type_name("");
        addFilterOption(convert, m_request);

        addJsonFlag(addCommand("learners", runLearners, "List the learners and their options", "--json"),
                    m_request);
        addJsonFlag(addCommand("filters", runFilters, "List the filters and their options", "--json"),
                    m_request);
        addCommand("reference", runReference, "Print both lists as the manual's page, in Markdown",
                   "> learner-reference.md");
    }

    int run(const std::vector<std::string> &arguments, Console &console)
    {
        if (arguments.empty()) {
            console.err() << m_app.help();
            return 2;
        }
        const std::string &name = arguments.front();
        if (!name.starts_with('-') && std::ranges::count(m_names, name) == 0)
            throw UsageError("There is no command " + inQuotes(name) + "." + suggestion(name, m_names));
        try {
            m_app.parse(std::vector(arguments.rbegin(), arguments.rend()));
        } catch (const CLI::ParseError &error) {
            refuseUnknownFlag(arguments);
            return m_app.exit(error, console.out(), console.err()) == 0 ? 0 : 2;
        }
        if (!m_command)
            throw UsageError("Name a command: " + listInQuotes(m_names) + ".");
        m_request.plan = m_planFlags.plan();
        std::optional<tbb::global_control> threadLimit;
        if (m_request.threads > 0)
            threadLimit.emplace(tbb::global_control::max_allowed_parallelism, m_request.threads);
        m_command(m_request, console);
        return 0;
    }

private:
    using Command = void (*)(const Request &, Console &);

    CLI::App &addCommand(const std::string &name, Command command, const std::string &summary,
                         const std::string &example)
    {
        m_names.push_back(name);
        return *m_app.add_subcommand(name, summary)
                    ->footer("Example:\n  coppice-cli " + name + " " + example)
                    ->callback([this, command] { m_command = command; });
    }

    void refuseUnknownFlag(const std::vector<std::string> &arguments)
    {
        for (const CLI::App *command : m_app.get_subcommands()) {
            std::vector<const CLI::App *> holders = command->get_subcommands({});
            holders.push_back(command);
            std::vector<std::string> flags;
            for (const CLI::App *holder : holders)
                for (const CLI::Option *option : holder->get_options())
                    for (const std::string &name : option->get_lnames())
                        flags.push_back("--" + name);
            for (const std::string &word : arguments)
                if (word.starts_with("--") && word != "--" &&
                    std::ranges::count(flags, word.substr(0, word.find('='))) == 0)
                    throw UsageError(command->get_name() + " has no flag " + inQuotes(word) + "." +
                                     suggestion(word, flags));
        }
    }

    CLI::App m_app{"Coppice learns decision trees and rules from tables.", "coppice-cli"};
    Request m_request;
    PlanFlags m_planFlags;
    std::vector<std::string> m_names;
    Command m_command = nullptr;
};

} // namespace

int runCommandLine(const std::vector<std::string> &arguments, std::ostream &out, std::ostream &err,
                   bool showsProgress)
{
    Console console(out, err, showsProgress);
    try {
        const int status = Program().run(arguments, console);
        if (!console.out().flush())
            throw Error("The output could not be written.");
        return status;
    } catch (const UsageError &error) {
        console.complain(error.what());
        return 2;
    } catch (const ReadError &error) {
        console.complain(error.what(), error.remedies());
    } catch (const std::bad_alloc &) {
        console.complain("There is not enough memory.");
    } catch (const std::exception &error) {
        console.complain(error.what());
    }
    return 1;
}

} // namespace coppice
