#include "core/io/stored/run_json.h"

#include "core/io/stored/evaluation_json.h"
#include "core/io/stored/model_json.h"

namespace coppice {
namespace {

constexpr std::array<std::string_view, 2> decimalMarkNames{"point", "comma"};
constexpr std::array<std::string_view, 2> dateOrderNames{"dayFirst", "monthFirst"};

Json readingToJson(const ReadOptions &options)
{
    Json json{{"encoding", options.encoding},    {"sheet", options.sheet},
              {"missing", options.missingMarks}, {"types", Json::object()},
              {"mergeCase", options.mergeCase},  {"keepAllRows", options.keepAllRows},
              {"class", options.className},      {"ignored", options.ignored}};
    if (options.separator)
        json["separator"] = static_cast<unsigned char>(*options.separator);
    if (options.headerRow)
        json["headerRow"] = *options.headerRow;
    if (options.decimalMark)
        json["decimalMark"] = nameIn(decimalMarkNames, *options.decimalMark);
    if (options.dateOrder)
        json["dateOrder"] = nameIn(dateOrderNames, *options.dateOrder);
    for (const auto &[name, type] : options.types)
        json["types"][name] = nameOf(type);
    return json;
}

ReadOptions readingFromJson(const Json &json)
{
    ReadOptions options{.encoding = json.at("encoding"),
                        .sheet = json.at("sheet"),
                        .missingMarks = json.at("missing"),
                        .mergeCase = json.at("mergeCase"),
                        .keepAllRows = json.at("keepAllRows"),
                        .className = json.at("class"),
                        .ignored = json.at("ignored")};
    if (json.contains("separator"))
        options.separator = static_cast<char>(indexIn(json.at("separator"), 256));
    if (json.contains("headerRow"))
        options.headerRow = indexIn(json.at("headerRow"));
    if (json.contains("decimalMark"))
        options.decimalMark = enumIn<DecimalMark>(json.at("decimalMark"), decimalMarkNames);
    if (json.contains("dateOrder"))
        options.dateOrder = enumIn<DateOrder>(json.at("dateOrder"), dateOrderNames);
    for (const auto &[name, type] : json.at("types").get<std::map<std::string, std::string>>())
        options.types[name] = columnTypeNamed(type).value_or(ColumnType::Text);
    return options;
}

Json handworkToJson(const Handwork &work)
{
    Json json{{"check", work.aside->check},
              {"sealed", work.aside->sealed},
              {"timesOpened", work.timesOpened->load()},
              {"showsSealed", work.showsSealed},
              {"rival", work.rivalName},
              {"rivalScore", work.rivalScore},
              {"sawAllRows", work.sawAllRows},
              {"goneColumns", work.goneColumns},
              {"rowIdsUsed", work.aside->rowIdsUsed},
              {"history", Json::array()}};
    for (const HandScore &score : work.history)
        json["history"].push_back({score.training, score.check});
    return json;
}

Handwork handworkFromJson(const Json &json)
{
    const auto idsIn = [](const Json &list) {
        std::vector<RowId> ids;
        for (const Json &id : listIn(list))
            ids.push_back(static_cast<RowId>(indexIn(id)));
        require(std::ranges::is_sorted(ids), "the rows that are set aside are out of order");
        return ids;
    };
    const auto figureIn = [](const Json &figure) {
        return figure.is_null() ? missingValue : numberIn(figure);
    };
    Handwork work{.aside = std::make_shared<const SetAside>(SetAside{
                      idsIn(json.at("check")), idsIn(json.at("sealed")), indexIn(json.at("rowIdsUsed"))}),
                  .showsSealed = json.at("showsSealed"),
                  .sawAllRows = json.at("sawAllRows"),
                  .rivalName = json.at("rival"),
                  .rivalScore = figureIn(json.at("rivalScore")),
                  .goneColumns = json.at("goneColumns")};
    *work.timesOpened = indexIn(json.at("timesOpened"));
    for (const Json &score : listIn(json.at("history")))
        work.history.push_back({figureIn(score.at(0)), figureIn(score.at(1))});
    require(!work.history.empty(), "a tree by hand has no score");
    return work;
}

/// Whether a model's cells and labels mean the same in this table.
bool fits(const Schema &modelSchema, const Schema &schema)
{
    const auto isAlike = [](const Attribute &known, const Attribute &found) {
        return known.type == found.type && known.ignored == found.ignored &&
               (known.type == ColumnType::Text || known.ignored ||
                known.labels.size() == found.labels.size());
    };
    return modelSchema.classColumn == schema.classColumn &&
           std::ranges::equal(modelSchema.attributes, schema.attributes, isAlike);
}

} // namespace

Json originToJson(const TableOrigin &origin)
{
    return {{"source", origin.source}, {"reading", readingToJson(origin.reading)}, {"exact", origin.isExact}};
}

TableOrigin originFromJson(const Json &json)
{
    return {json.at("source"), readingFromJson(json.at("reading")), json.at("exact")};
}

Json filtersToJson(std::span<const FilterSpec> filters)
{
    Json lines = Json::array();
    for (const FilterSpec &filter : filters)
        lines.push_back(filter.settings().text());
    return lines;
}

std::vector<FilterSpec> filtersFromJson(const Json &json)
{
    std::vector<FilterSpec> filters;
    for (const Json &line : listIn(json))
        filters.push_back(FilterSpec::parse(line.get<std::string>()));
    return filters;
}

Json runToJson(const Run &run, TableStoreWriter &tables)
{
    Json json{{"id", run.id},
              {"filters", filtersToJson(run.spec.filters())},
              {"plan", planToJson(run.plan, tables)},
              {"testFile", run.testFile},
              {"data", tables.add(run.data)},
              {"origin", originToJson(run.origin)},
              {"model", modelToJson(*run.model)},
              {"testNotes", run.testNotes},
              {"whyUntested", run.whyUntested}};
    if (run.handwork)
        json["handwork"] = handworkToJson(*run.handwork);
    if (!run.seenFiles.empty())
        json["seenFiles"] = run.seenFiles;
    if (run.evaluation)
        json["evaluation"] = evaluationToJson(*run.evaluation, tables);
    return json;
}

Run runFromJson(const Json &json, TableStoreReader &tables)
{
    const auto model = std::make_shared<const Model>(modelFromJson(json.at("model")));
    Run run{.id = static_cast<int>(indexIn(json.at("id"), 1'000'000'000)),
            .spec = LearnerSpec::parse(model->learner()),
            .plan = planFromJson(json.at("plan"), tables),
            .testFile = json.at("testFile"),
            .data = tables.table(json.at("data")),
            .origin = originFromJson(json.at("origin")),
            .model = model,
            .testNotes = json.at("testNotes"),
            .whyUntested = json.at("whyUntested"),
            .seenFiles = json.value("seenFiles", std::set<std::string>())};
    run.spec.setFilters(filtersFromJson(json.at("filters")));
    if (json.contains("handwork"))
        run.handwork = handworkFromJson(json.at("handwork"));
    require(!run.handwork || (model->isEdited() && model->predicts()),
            "a learner's model is said to be made by hand");
    require(fits(model->inputSchema(), run.data.schema()), "a model does not fit its table");
    if (json.contains("evaluation")) {
        run.evaluation =
            std::make_shared<const Evaluation>(evaluationFromJson(json.at("evaluation"), tables));
        require(fits(model->inputSchema(), run.evaluation->tested.schema()),
                "a model does not fit its test rows");
    } else if (run.whyUntested.empty()) {
        run.whyUntested = "The project was saved before the test had finished.";
    }
    return run;
}

} // namespace coppice
