#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COPPICE_COLUMNS = 0, COPPICE_CLASSES = 0, FILTER_COUNT = 0, MISSING_COUNT = 0 };
enum { WIDTH = COPPICE_CLASSES > 2 ? COPPICE_CLASSES : 2 };

/* Takes a text for each of coppice_columns, in that order; NULL is a missing value. Returns the place of the
   class among coppice_classes, or the number, or NAN if the model has no answer. Unless it is NULL,
   `probabilities` gets one for each class. Numbers are read by strtod, and dates as ISO 8601 without a zone. */
double coppice_predict(const char *const cells[], double probabilities[]);

/* The same from numbers, the places of labels, and dates in milliseconds since 1970; NAN is missing. */
double coppice_predict_values(const double cells[], double probabilities[]);

/* The model, as tables. A "first" and a "count" stand for a stretch of another table. */
enum { NUMBER, LABEL, DATE };
enum { BINNED, MAPPED, FILLED, RESCALED };
enum { RANGE, AMONG, MISSING, REGION, PLANE };
enum { FIXED, LINEAR, SOFTMAX };
enum { TREE, RULE_SET, ENSEMBLE };
enum { FIRST, WIDEST, MOST_ACCURATE, VOTE, AVERAGE, AGREEMENT };
enum { DEFAULT, NO_ANSWER, NEAREST };
enum { MEAN, WEIGHTED_VOTE, ONE_PER_CLASS, LEAST_COST, THRESHOLD };
enum { NO, YES, UNKNOWN };

typedef struct { const char *name; int kind, first, count, ignores_case; } CoppiceColumn;
typedef struct { int kind, source, first, count; } Filter;
typedef struct { int kind, slot, negated, first, count; } Test;
typedef struct { int test; double if_unknown, weight, span; } Term;
typedef struct { int slot, first, count; double coefficient, if_missing; } Addend;
typedef struct { double constant; int first, count; } Sum;
typedef struct { int kind, first, count; } Answer;
typedef struct { int test; double share; int takes_missing, end, answer; } Node;
typedef struct { int first, count, end, answer; double prediction, rows, right; int rank; } Rule;
typedef struct { int kind, first, count, policy, unmatched, end; double vote; } Model;

const char *const coppice_classes[] = {0};
const CoppiceColumn coppice_columns[] = {0};
static const char *const labels[] = {0};
static const double missing_numbers[] = {0};
static const double numbers[] = {0};
static const Filter filters[] = {0};
static const Test tests[] = {0};
static const Term terms[] = {0};
static const Addend addends[] = {0};
static const Sum sums[] = {0};
static const Answer answers[] = {0};
static const Node nodes[] = {0};
static const Rule rules[] = {0};
static const Model models[] = {0};

static const double tie_margin = 1 + 1e-12;
static const double negligible = 1e-6;

static double sum_of(int index, const double *values);
static double run(int model, const double *values, int width, double *answer);

static double read_date(const char *text)
{
    int year = 0, month = 1, day = 1, hour = 0, minute = 0;
    double second = 0;
    long years, days;
    if (sscanf(text, "%d-%d-%d%*c%d:%d:%lf", &year, &month, &day, &hour, &minute, &second) < 3)
        return NAN;
    years = year + 4800L - (month < 3);
    days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 2472633;
    return ((days * 24.0 + hour) * 60 + minute) * 60000 + floor(1000 * second + 0.5);
}

static int is_label(const char *text, const char *label, int ignores_case)
{
    for (; *text && (ignores_case ? (char)tolower((unsigned char)*text) : *text) == *label; ++text)
        ++label;
    return !*text && !*label;
}

static double read_cell(const CoppiceColumn *column, const char *text)
{
    char *end = NULL;
    double number;
    if (!text)
        return NAN;
    for (int place = 0; place < column->count; ++place)
        if (is_label(text, labels[column->first + place], column->ignores_case))
            return place;
    if (column->kind != NUMBER)
        return column->kind == DATE ? read_date(text) : NAN;
    number = strtod(text, &end);
    for (int mark = 0; mark < MISSING_COUNT; ++mark)
        if (number == missing_numbers[mark])
            return NAN;
    return end == text || end[strspn(end, " \t\r\n")] ? NAN : number;
}

static double filtered(const Filter *filter, double value)
{
    const double *own = numbers + filter->first;
    int bin = 0;
    if (isnan(value) || filter->kind == FILLED)
        return isnan(value) && filter->kind == FILLED ? own[0] : value;
    if (filter->kind == MAPPED)
        return value >= 0 && value < filter->count ? own[(int)value] : NAN;
    if (filter->kind == RESCALED)
        return own[1] != 0 ? (value / 2 - own[0]) / own[1] : 0;
    while (bin < filter->count && own[bin] < value)
        ++bin;
    return bin;
}

static int is_inside(double x, double y, const double *corners, int count)
{
    int inside = 0;
    for (int at = 0; at < count; at += 2) {
        const double *from = corners + at, *to = corners + (at + 2) % count;
        const double side = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
        if (count == 4)
            return side >= 0;
        if (side == 0 && (x - from[0]) * (x - to[0]) <= 0 && (y - from[1]) * (y - to[1]) <= 0)
            return 1;
        inside ^= (from[1] > y) != (to[1] > y) && (side > 0) == (to[1] > from[1]);
    }
    return inside;
}

static int truth_of(int index, const double *values)
{
    const Test *test = tests + index;
    const double value = values[test->slot];
    const double *own = numbers + (test->kind == PLANE ? 0 : test->first);
    int holds = 0;
    if (test->kind == PLANE)
        holds = sum_of(test->first, values) <= 0;
    else if (test->kind == MISSING)
        holds = isnan(value) != 0;
    else if (isnan(value) || (test->kind == REGION && isnan(values[(int)own[0]])))
        return UNKNOWN;
    else if (test->kind == RANGE)
        holds = own[0] <= value && value <= own[1];
    else if (test->kind == REGION)
        holds = is_inside(value, values[(int)own[0]], own + 1, test->count - 1);
    else
        for (int at = 0; at < test->count; ++at)
            holds |= own[at] == value;
    return holds != test->negated;
}

static double share_of(int first, int count, const double *values)
{
    double share = 1;
    for (const Term *term = terms + first; count-- > 0 && share > 0; ++term) {
        const int truth = truth_of(term->test, values);
        share *= truth == UNKNOWN ? term->if_unknown : truth;
    }
    return share;
}

static double sum_of(int index, const double *values)
{
    double total = sums[index].constant;
    for (int at = 0; at < sums[index].count; ++at) {
        const Addend *addend = addends + sums[index].first + at;
        const double value = addend->slot < 0 ? share_of(addend->first, addend->count, values) : values[addend->slot];
        total += addend->coefficient * (isnan(value) ? addend->if_missing : value);
    }
    return total;
}

static double highest_of(const double *figures, int count)
{
    double highest = figures[0];
    while (--count > 0)
        highest = figures[count] > highest ? figures[count] : highest;
    return highest;
}

static void softmax(double *scores, int count)
{
    const double highest = highest_of(scores, count);
    double total = 0;
    for (int at = 0; at < count; ++at)
        total += scores[at] = exp(scores[at] - highest);
    for (int at = 0; at < count; ++at)
        scores[at] /= total;
}

static void add_answer(int index, double share, const double *values, double *answer)
{
    const Answer *own = answers + index;
    double scores[WIDTH] = {0};
    if (own->kind == FIXED) {
        for (int at = own->first; at < own->first + own->count; at += 2)
            answer[(int)numbers[at]] += share * numbers[at + 1];
        return;
    }
    for (int at = 0; at < own->count; ++at)
        scores[at] = sum_of(own->first + at, values);
    if (own->kind == SOFTMAX)
        softmax(scores, own->count);
    for (int at = 0; at < own->count; ++at)
        answer[at] += share * scores[at];
}

static void descend(int node, double share, const double *values, double *answer)
{
    int child = node + 1;
    while (child < nodes[node].end) {
        const int truth = truth_of(nodes[child].test, values);
        if (truth == YES || (truth == UNKNOWN && nodes[child].takes_missing))
            node = child++;
        else
            child = nodes[child].end;
    }
    if (nodes[node].end == node + 1)
        add_answer(nodes[node].answer, share, values, answer);
    for (child = node + 1; child < nodes[node].end; child = nodes[child].end)
        if (nodes[child].share > 0)
            descend(child, share * nodes[child].share, values, answer);
}

static int claimant_of(int rule, const double *values)
{
    int exception = rule + 1;
    while (exception < rules[rule].end) {
        if (share_of(rules[exception].first, rules[exception].count, values) == 1)
            rule = exception++;
        else
            exception = rules[exception].end;
    }
    return rule;
}

static double distance_to(int rule, const double *values)
{
    double total = 0;
    for (int at = 0; at < rules[rule].count; ++at) {
        const Term *term = terms + rules[rule].first + at;
        const Test *test = tests + term->test;
        const double value = values[test->slot];
        double gap = term->weight;
        if (isnan(value) || (test->kind < REGION && truth_of(term->test, values) == YES))
            continue;
        if (term->span != 0)
            gap *= (value - numbers[test->first + (value < numbers[test->first] ? 2 : 3)]) / term->span;
        total += gap * gap;
    }
    return total;
}

/* Goes by the rules that fire, or with a distance of 0 or more by those that are so far away. Returns the
   shares that it has added, or -1 if no rule had anything to say. */
static double settle(const Model *set, double distance, const double *values, double *answer)
{
    double total = 0, left = 1, best_merit = 0, best_share = 0;
    int best = -1;
    for (int top = set->first; top < set->first + set->count; top = rules[top].end) {
        double share = distance < 0 ? share_of(rules[top].first, rules[top].count, values) : distance_to(top, values) == distance;
        const int rule = share > 0 && distance < 0 ? claimant_of(top, values) : top;
        const double merit = set->policy == WIDEST ? share * rules[rule].right : rules[rule].rank;
        if (share <= 0)
            continue;
        if (set->policy == AGREEMENT && (isnan(rules[rule].prediction) || (best >= 0 && rules[rule].prediction != rules[best].prediction)))
            return 0;
        if (best < 0 || (set->policy == WIDEST && merit > best_merit) ||
            (set->policy == MOST_ACCURATE && (share > best_share || (share == best_share && merit > best_merit)))) {
            best = rule;
            best_merit = merit;
            best_share = share;
        }
        if (set->policy == WIDEST || set->policy == MOST_ACCURATE)
            continue;
        if (set->policy == FIRST)
            left -= share = left > negligible && share > negligible ? left * share : 0;
        if (set->policy == VOTE)
            share = rules[rule].rows > 0 ? share * rules[rule].rows : 1e-100;
        add_answer(rules[rule].answer, share, values, answer);
        total += share;
    }
    if (best < 0)
        return -1;
    if (set->policy == WIDEST || set->policy == MOST_ACCURATE)
        add_answer(rules[best].answer, total = 1, values, answer);
    if (set->policy == FIRST && left > negligible && set->unmatched == DEFAULT) {
        add_answer(rules[set->first + set->count].answer, left, values, answer);
        total += left;
    }
    return total;
}

static double apply_rules(const Model *set, const double *values, double *answer)
{
    double total = settle(set, -1, values, answer), least = HUGE_VAL;
    if (total < 0 && set->unmatched == NEAREST) {
        for (int top = set->first; top < set->first + set->count; top = rules[top].end)
            least = fmin(least, distance_to(top, values));
        total = settle(set, least, values, answer);
    }
    if (total < 0 && set->unmatched != NO_ANSWER)
        add_answer(rules[set->first + set->count].answer, total = 1, values, answer);
    return total;
}

static double combine(int model, const double *values, int width, double *answer)
{
    const int way = models[model].policy;
    double total = 0, own[WIDTH];
    for (int member = model + 1, place = 0; member < models[model].end; member = models[member].end, ++place) {
        const double prediction = run(member, values, way == ONE_PER_CLASS ? 2 : width, own);
        const int votes = way == WEIGHTED_VOTE || (models[member].kind == ENSEMBLE && models[member].policy >= LEAST_COST);
        if (isnan(prediction))
            continue;
        if (way == ONE_PER_CLASS) {
            total += answer[place] = votes ? prediction : own[1];
            continue;
        }
        for (int label = 0; label < width; ++label)
            answer[label] += models[member].vote * (votes ? label == prediction : own[label]);
        total += 1;
    }
    if (way != WEIGHTED_VOTE || total <= 0)
        return total;
    softmax(answer, width);
    return 1;
}

static int decide(const Model *model, const double *answer, int width)
{
    const double *own = numbers + model->first;
    double least = HUGE_VAL;
    int best = 0;
    if (model->policy == THRESHOLD && answer[(int)own[0]] >= own[1])
        return (int)own[0];
    for (int label = 0; label < width; ++label) {
        double loss = 0;
        if (model->policy == THRESHOLD)
            loss = label == own[0] ? 2 : 1 - answer[label];
        for (int actual = 0; model->policy == LEAST_COST && actual < width; ++actual)
            loss += answer[actual] * own[actual * width + label];
        if (loss * tie_margin < least) {
            least = loss;
            best = label;
        }
    }
    return best;
}

static double run(int model, const double *values, int width, double *answer)
{
    const Model *own = models + model;
    double total = 1, highest;
    int label;
    memset(answer, 0, (size_t)width * sizeof *answer);
    if (own->kind == TREE)
        descend(own->first, 1, values, answer);
    else
        total = own->kind == RULE_SET ? apply_rules(own, values, answer) : combine(model, values, width, answer);
    for (label = 0; label < width; ++label)
        answer[label] = total > 0 ? answer[label] / total : 0;
    highest = highest_of(answer, width);
    if (COPPICE_CLASSES == 0 || highest <= 0)
        return COPPICE_CLASSES == 0 && total > 0 ? highest : NAN;
    if (own->kind == ENSEMBLE && own->policy >= LEAST_COST)
        return decide(own, answer, width);
    for (label = 0; answer[label] * tie_margin < highest;)
        ++label;
    return label;
}

double coppice_predict_values(const double cells[], double probabilities[])
{
    double values[COPPICE_COLUMNS + FILTER_COUNT + 1] = {0}, answer[WIDTH], prediction;
    for (int column = 0; column < COPPICE_COLUMNS; ++column)
        values[column] = cells[column];
    for (int filter = 0; filter < FILTER_COUNT; ++filter)
        values[COPPICE_COLUMNS + filter] = filtered(filters + filter, values[filters[filter].source]);
    prediction = run(0, values, COPPICE_CLASSES > 0 ? COPPICE_CLASSES : 1, answer);
    for (int label = 0; probabilities && label < COPPICE_CLASSES; ++label)
        probabilities[label] = answer[label];
    return prediction;
}

double coppice_predict(const char *const cells[], double probabilities[])
{
    double values[COPPICE_COLUMNS + 1] = {0};
    for (int column = 0; column < COPPICE_COLUMNS; ++column)
        values[column] = read_cell(coppice_columns + column, cells[column]);
    return coppice_predict_values(values, probabilities);
}
