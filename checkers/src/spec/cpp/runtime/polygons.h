using Point = std::pair<long long, long long>;

// It is 1 if the way from `a` through `b` to `c` turns left, -1 if right, and 0 if it is straight.
int bend(Point a, Point b, Point c) {
    __int128 cross = __int128(b.first - a.first) * (c.second - a.second) - __int128(b.second - a.second) * (c.first - a.first);
    return (cross > 0) - (cross < 0);
}

std::vector<Point> points_of(const Table& corners) {
    std::vector<Point> points;
    for (const Row& row : corners.rows) points.emplace_back(clamped(row[0]), clamped(row[1]));
    return points;
}

// The corners must go counter-clockwise, and round only once.
Truth is_convex(const Table& corners) {
    std::vector<Point> points = points_of(corners);
    size_t count = points.size(), lowest = 0;
    for (size_t at = 0; at < count; at++) {
        Point before = points[(at + count - 1) % count], here = points[at], after = points[(at + 1) % count];
        if (bend(before, here, after) <= 0) return corners.verdict(false);
        lowest += here < before && here < after;
    }
    return corners.verdict(lowest == 1);
}

// A side of a polygon, from its lesser end to its greater one.
struct Side {
    Point left, right;
    size_t number;

    // From the lowest to the highest, among sides that the sweep line meets and that do not cross.
    bool operator<(const Side& other) const {
        if (left > other.left) return !(other < *this);
        int height = bend(left, right, other.left);
        if (height == 0) height = bend(left, right, other.right);
        return height == 0 ? number < other.number : height > 0;
    }

    bool is_straddled_by(const Side& other) const {
        return bend(left, right, other.left) * bend(left, right, other.right) <= 0;
    }

    bool touches(const Side& other) const {
        return left <= other.right && other.left <= right && is_straddled_by(other) && other.is_straddled_by(*this);
    }
};

// The corners must go counter-clockwise. It sweeps a line over the sides, as Shamos and Hoey do.
Truth is_polygon(const Table& corners) {
    std::vector<Point> points = points_of(corners);
    size_t count = points.size();
    std::map<Point, size_t> order;
    for (size_t at = 0; at < count; at++) order[points[at]] = at;
    if (count < 3 || order.size() < count) return corners.verdict(false);
    auto side_from = [&](size_t number) {
        Point a = points[number], b = points[(number + 1) % count];
        return Side{std::min(a, b), std::max(a, b), number};
    };
    auto clash = [&](const Side* a, const Side* b) {
        if (!a || !b || (a->number + 1) % count == b->number || (b->number + 1) % count == a->number) return false;
        return a->touches(*b);
    };
    std::set<Side> met;
    for (const auto& [here, at] : order) {
        Point before = points[(at + count - 1) % count], after = points[(at + 1) % count];
        bool doubles_back = bend(before, here, after) == 0 && (before < here) == (after < here);
        bool is_clockwise = here == order.begin()->first && bend(before, here, after) < 0;
        if (doubles_back || is_clockwise) return corners.verdict(false);
        Side sides[] = {side_from((at + count - 1) % count), side_from(at)};
        if (sides[0].left == here) std::swap(sides[0], sides[1]);
        for (const Side& side : sides) {
            met.erase(side);
            auto next = met.lower_bound(side);
            const Side* below = next == met.begin() ? nullptr : &*std::prev(next);
            const Side* above = next == met.end() ? nullptr : &*next;
            bool starts = side.left == here;
            if (starts ? clash(below, &side) || clash(&side, above) : clash(below, above)) return corners.verdict(false);
            if (starts) met.insert(side);
        }
    }
    return corners.verdict(true);
}
