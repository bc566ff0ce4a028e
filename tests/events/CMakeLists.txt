takt_add_test(events SOURCES event_bus.cpp event_bus_channels.cpp event_bus_model.cpp event_stack.cpp signal.cpp signal_model.cpp signal_reentry.cpp)
