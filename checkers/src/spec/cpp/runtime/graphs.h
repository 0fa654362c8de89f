// The vertices are numbered from `first`.
Truth is_connected(const Int& vertices, long long first, const Table& edges) {
    auto verdict = [&](bool result) { return compared(vertices, edges.length, result); };
    if (vertices.raw < 0 || vertices.raw > (long long)edges.rows.size() + 1) return verdict(false);
    std::vector<size_t> leader(clamped(vertices.raw));
    std::iota(leader.begin(), leader.end(), 0);
    size_t components = leader.size();
    for (const Row& edge : edges.rows) {
        size_t roots[2];
        for (int end : {0, 1}) {
            if (edge[end] < first || edge[end] >= vertices.raw + first) return verdict(false);
            size_t at = clamped(edge[end] - first);
            while (leader[at] != at) at = leader[at] = leader[leader[at]];
            roots[end] = at;
        }
        components -= roots[0] != roots[1];
        leader[roots[0]] = roots[1];
    }
    return verdict(components <= 1);
}

Truth is_tree(const Int& vertices, long long first, const Table& edges) {
    bool has_right_count = vertices.raw == (long long)edges.rows.size() + 1;
    return compared(vertices, edges.length, has_right_count) && is_connected(vertices, first, edges);
}

Truth is_simple_graph(Table edges) {
    for (Row& edge : edges.rows) {
        if (edge[0] == edge[1]) return edges.verdict(false);
        if (edge[0] > edge[1]) std::swap(edge[0], edge[1]);
    }
    return is_distinct(std::move(edges));
}

// It removes the vertices that no edge enters, until none is left.
Truth is_acyclic(const Table& edges) {
    struct Vertex {
        size_t entering = 0;
        std::vector<Vertex*> next;
    };
    std::map<Raw, Vertex> vertices;
    for (const Row& edge : edges.rows) {
        vertices[edge[1]].entering++;
        vertices[edge[0]].next.push_back(&vertices[edge[1]]);
    }
    std::vector<Vertex*> removed;
    for (auto& entry : vertices) {
        if (entry.second.entering == 0) removed.push_back(&entry.second);
    }
    for (size_t at = 0; at < removed.size(); at++) {
        for (Vertex* next : removed[at]->next) {
            if (--next->entering == 0) removed.push_back(next);
        }
    }
    return edges.verdict(removed.size() == vertices.size());
}
