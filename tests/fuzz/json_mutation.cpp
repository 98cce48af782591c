#include "fuzz/json_mutation.h"

#include "core/io/stored/json_fields.h"

#include <random>

namespace coppice::fuzzing {
namespace {

struct JsonPlace {
    Json *value;
    Json *parent;
    std::string_view key; ///< For an item of a list, the list's.
};

std::vector<JsonPlace> placesIn(Json &root)
{
    std::vector<JsonPlace> places{{&root, &root}};
    for (std::size_t next = 0; next < places.size(); ++next) {
        const JsonPlace place = places[next];
        if (place.value->is_structured())
            for (auto item = place.value->begin(); item != place.value->end(); ++item)
                places.push_back({&*item, place.value, place.value->is_object() ? item.key() : place.key});
    }
    return places;
}

void removeFromParent(const JsonPlace &place)
{
    for (auto item = place.parent->begin(); item != place.parent->end(); ++item) {
        if (&*item == place.value) {
            place.parent->erase(item);
            return;
        }
    }
}

/// Adds one of the offer's fields, or the offer itself as a field.
void addField(Json &object, const JsonPlace &offer, std::minstd_rand &random)
{
    if (!offer.value->is_object() || offer.value->empty()) {
        object[std::string(offer.key)] = Json(*offer.value);
        return;
    }
    const auto field = std::next(offer.value->begin(), static_cast<int>(random() % offer.value->size()));
    object[field.key()] = Json(*field);
}

void mutateOnce(Json &root, Json &donor, std::minstd_rand &random,
                const std::function<void(std::string &)> &mutateBytes)
{
    static const Json extremes = Json::parse(
        R"([0, 1, 2, 3, 4, 5, -1, 0.5, 1e-320, 1e-9, 1e18, 1e99, 1.7e308, -1.7e308, 65536, 2147483647, 4294967294])");
    const auto anyOf = [&](const auto &items) { return items[random() % items.size()]; };
    const JsonPlace place = anyOf(placesIn(root));
    std::vector<JsonPlace> offers = placesIn(donor);
    const JsonPlace offer = anyOf(offers);
    std::erase_if(offers, [&](const JsonPlace &other) { return other.key != place.key; });
    Json &value = *place.value;
    const auto way = random() % 8;
    if (way == 0)
        removeFromParent(place);
    else if (way < 3 && !offers.empty())
        value = *anyOf(offers).value;
    else if (way == 3)
        value = random() % 2 == 0 ? Json() : *offer.value;
    else if (value.is_object())
        addField(value, offers.empty() || way == 4 ? offer : anyOf(offers), random);
    else if (value.is_array() && !value.empty() && way > 4)
        value.push_back(anyOf(value));
    else if (value.is_array())
        value.clear();
    else if (value.is_string())
        mutateBytes(value.get_ref<std::string &>());
    else
        value = value.is_boolean() ? Json(!value.get<bool>()) : anyOf(extremes);
}

} // namespace

std::optional<std::string> mutatedJson(std::string_view text, std::string_view donor, unsigned seed,
                                       const std::function<void(std::string &)> &mutateBytes)
{
    Json json = Json::parse(text, nullptr, false);
    Json other = donor == text ? json : Json::parse(donor, nullptr, false);
    if (json.is_discarded() || other.is_discarded())
        return std::nullopt;
    std::minstd_rand random(seed);
    for (auto left = 1 + random() % 2; left > 0; --left)
        mutateOnce(json, other, random, mutateBytes);
    return json.dump(-1, ' ', false, Json::error_handler_t::ignore);
}

} // namespace coppice::fuzzing
