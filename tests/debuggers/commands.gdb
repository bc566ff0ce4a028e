break debugged::stop_here
run
up-silently
echo ---\n
takt-entity fox
select-frame function main
print hare
takt-entity hare world
takt-entity gone app
print world
print app
takt-entity hare &app
continue
up-silently
echo ---\n
takt-entity hare
print $_thread
