takt_add_optional_library(net USES state PRIVATE sodium zstd SOURCES
    client/client.cpp client/client_core.cpp client/client_link.cpp client/client_saves.cpp client/follower.cpp
    client/pace.cpp client/program_outline.cpp client/troubled_link.cpp
    relay/ballots.cpp relay/match_members.cpp relay/match_saves.cpp relay/match_ticks.cpp relay/relay.cpp
    wire/bulk.cpp wire/roster.cpp wire/secure_connection.cpp wire/tick_stream.cpp)
